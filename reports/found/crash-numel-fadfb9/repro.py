import torch
from tvm.relax.frontend.torch import from_fx

class Model(torch.nn.Module):
    def forward(self, x):
        return x.reshape(x.numel())

traced = torch.fx.symbolic_trace(Model().eval())
from_fx(traced, [((1,), "float32")])
