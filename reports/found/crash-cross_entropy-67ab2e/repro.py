import torch
from tvm.relax.frontend.torch import from_fx

class Model(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.out = torch.nn.CrossEntropyLoss()

    def forward(self, x, y):
        return self.out(x, y)

traced = torch.fx.symbolic_trace(Model().eval())
from_fx(traced, [((1,), "float32"), ((1,), "float32")])
