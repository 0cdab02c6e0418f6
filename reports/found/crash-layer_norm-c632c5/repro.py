import torch
from tvm.relax.frontend.torch import from_fx

class Model(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.out = torch.nn.LayerNorm(elementwise_affine=True, bias=False,
                                      normalized_shape=[1]).requires_grad_(False)
        self.out.weight.data = torch.tensor([1.0])

    def forward(self, x):
        return self.out(x)

traced = torch.fx.symbolic_trace(Model().eval())
from_fx(traced, [((1,), "float32")])
