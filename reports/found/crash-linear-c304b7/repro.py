import torch
import torch.nn.functional as F
from tvm import relax
from tvm.relax.frontend.torch import from_fx

class Model(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.c = torch.nn.Parameter(torch.tensor([1.0]), requires_grad=False)

    def forward(self, x):
        return F.linear(self.c, x)

traced = torch.fx.symbolic_trace(Model().eval())
mod = from_fx(traced, [((1,), "float32")])
relax.transform.CombineParallelMatmul()(mod)
