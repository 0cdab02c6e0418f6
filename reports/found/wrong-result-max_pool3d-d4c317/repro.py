import torch
import torch.nn.functional as F
import tvm
from tvm import relax
from tvm.relax.frontend.torch import from_fx

class Model(torch.nn.Module):
    def forward(self, x):
        return F.max_pool3d(x, kernel_size=[2, 1, 1], padding=[1, 0, 0])

x = torch.tensor([[[[1.0]]]])
traced = torch.fx.symbolic_trace(Model().eval())
mod = from_fx(traced, [((1, 1, 1, 1), "float32")])
with tvm.transform.PassContext(opt_level=3):
    vm = relax.VirtualMachine(relax.build(mod, "llvm"), tvm.cpu())
    actual = vm["main"](tvm.runtime.tensor(x.numpy())).numpy()
expected = Model().eval()(x).numpy()
assert actual.shape == expected.shape, actual.shape
