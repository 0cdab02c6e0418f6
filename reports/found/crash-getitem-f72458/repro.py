import torch
from tvm.relax.frontend.torch import from_fx

class Model(torch.nn.Module):
    def forward(self, x, y):
        return y[x, None, 0:1, 1]

traced = torch.fx.symbolic_trace(Model().eval())
from_fx(traced, [((1, 1), "int64"), ((2, 1, 2), "float32")])
