import torch
import torch.nn.functional as F
from tvm.relax.frontend.torch import from_fx

class Model(torch.nn.Module):
    def forward(self, x):
        v1 = F.adaptive_avg_pool2d(x, output_size=1)
        return F.pad(v1, pad=[0, 0, 0, 0, 0, 0])

traced = torch.fx.symbolic_trace(Model().eval())
from_fx(traced, [((1, 1, 1), "float32")])
