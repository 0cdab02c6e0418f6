import torch
from tvm.relax.frontend.torch import from_fx

class Model(torch.nn.Module):
    def forward(self, x, y):
        return torch.take(x, y)

traced = torch.fx.symbolic_trace(Model().eval())
from_fx(traced, [((2, 1), "float32"), ((1,), "int64")])
