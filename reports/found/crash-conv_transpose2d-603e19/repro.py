import torch
import torch.nn.functional as F
from tvm.relax.frontend.torch import from_fx

class Model(torch.nn.Module):
    def forward(self, x, y):
        return F.conv_transpose2d(x, y)

traced = torch.fx.symbolic_trace(Model().eval())
from_fx(traced, [((1, 1, 1), "float32"), ((1, 1, 1, 1), "float32")])
