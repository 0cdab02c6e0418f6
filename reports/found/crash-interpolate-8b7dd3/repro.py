import torch
import torch.nn.functional as F
from tvm.relax.frontend.torch import from_fx

class Model(torch.nn.Module):
    def forward(self, x):
        return F.interpolate(x, size=[1])

traced = torch.fx.symbolic_trace(Model().eval())
from_fx(traced, [((1, 1, 1), "float32")])
