import torch
import torch.nn.functional as F
from tvm.relax.frontend.torch import from_fx

class Model(torch.nn.Module):
    def forward(self, x, y):
        return F.conv3d(x, y, groups=2)

traced = torch.fx.symbolic_trace(Model().eval())
from_fx(traced, [((1, 2, 1, 1, 1), "float32"), ((2, 1, 1, 1, 1), "float32")])
