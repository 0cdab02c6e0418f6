import torch
from tvm.relax.frontend.torch import from_fx

class Model(torch.nn.Module):
    def forward(self, x, y):
        return torch.div(y, x)

traced = torch.fx.symbolic_trace(Model().eval())
from_fx(traced, [((1,), "int64"), ((1,), "float32")])
