import torch
import torch.nn.functional as F
from tvm.relax.frontend.torch import from_fx

class Model(torch.nn.Module):
    def forward(self, x, y, z):
        return F.linear(x, y, z)

traced = torch.fx.symbolic_trace(Model().eval())
from_fx(traced, [((1,), "int64"), ((1,), "int64"), ((), "int64")])
