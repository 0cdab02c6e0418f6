import torch
from tvm.relax.frontend.torch import from_fx

class Model(torch.nn.Module):
    def forward(self, x, y):
        return torch.masked_scatter(x, y, x)

traced = torch.fx.symbolic_trace(Model().eval())
from_fx(traced, [((1, 1, 2), "float32"), ((1, 2), "bool")])
