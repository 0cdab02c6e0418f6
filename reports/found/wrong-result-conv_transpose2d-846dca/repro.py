import torch
import torch.nn.functional as F
import tvm
from tvm import relax
from tvm.relax.frontend.torch import from_fx

class Model(torch.nn.Module):
    def forward(self, x, y):
        return F.conv_transpose2d(x, y, groups=2)

x = torch.tensor([[[[1.0]], [[2.0]]]])
y = torch.tensor([[[[1.0]]], [[[2.0]]]])
traced = torch.fx.symbolic_trace(Model().eval())
mod = from_fx(traced, [((1, 2, 1, 1), "float32"), ((2, 1, 1, 1), "float32")])
with tvm.transform.PassContext(opt_level=3):
    vm = relax.VirtualMachine(relax.build(mod, "llvm"), tvm.cpu())
    actual = vm["main"](tvm.runtime.tensor(x.numpy()), tvm.runtime.tensor(y.numpy())).numpy()
expected = Model().eval()(x, y).numpy()
assert actual.shape == expected.shape, actual.shape
