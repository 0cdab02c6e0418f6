import torch
from tvm.relax.frontend.torch import from_fx

class Model(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.c = torch.nn.Parameter(torch.tensor(1.0), requires_grad=False)
        self.v1 = torch.nn.MaxPool2d(kernel_size=2, padding=[1, 0])

    def forward(self, x):
        v1 = self.v1(x)
        return torch.add(v1, self.c)

traced = torch.fx.symbolic_trace(Model().eval())
from_fx(traced, [((1, 1, 2), "float32")])
