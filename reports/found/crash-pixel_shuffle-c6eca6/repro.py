import torch
import tvm
from tvm import relax
from tvm.relax.frontend.torch import from_fx

class Model(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.out = torch.nn.PixelShuffle(upscale_factor=1)

    def forward(self, x):
        return self.out(x)

x = torch.tensor([[[1.0]]])
traced = torch.fx.symbolic_trace(Model().eval())
mod = from_fx(traced, [((1, 1, 1), "float32")])
with tvm.transform.PassContext(opt_level=3):
    vm = relax.VirtualMachine(relax.build(mod, "llvm"), tvm.cpu())
    vm["main"](tvm.runtime.tensor(x.numpy()))
