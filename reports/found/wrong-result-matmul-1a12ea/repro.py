import torch
import tvm
from tvm import relax
from tvm.relax.frontend.torch import from_fx

class Model(torch.nn.Module):
    def forward(self, x, y):
        return torch.matmul(x, y)

x = torch.tensor([1])
y = torch.tensor([1])
traced = torch.fx.symbolic_trace(Model().eval())
mod = from_fx(traced, [((1,), "int64"), ((1,), "int64")])
with tvm.transform.PassContext(opt_level=3):
    vm = relax.VirtualMachine(relax.build(mod, "llvm"), tvm.cpu())
    actual = vm["main"](tvm.runtime.tensor(x.numpy()), tvm.runtime.tensor(y.numpy())).numpy()
expected = Model().eval()(x, y).numpy()
assert actual.dtype == expected.dtype, actual.dtype
