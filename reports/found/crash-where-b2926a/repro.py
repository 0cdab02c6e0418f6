import torch
from tvm.relax.frontend.torch import from_fx

class Model(torch.nn.Module):
    def forward(self, x, y):
        return torch.where(y, x, 1.0)

traced = torch.fx.symbolic_trace(Model().eval())
from_fx(traced, [((1,), "float32"), ((1,), "uint8")])
