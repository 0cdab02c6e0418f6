import torch
import torch.nn.functional as F
import tvm
from tvm import relax
from tvm.relax.frontend.torch import from_fx

class Model(torch.nn.Module):
    def forward(self, x):
        return F.softmax(x, dim=0, dtype=torch.float64)

x = torch.tensor([1.0])
traced = torch.fx.symbolic_trace(Model().eval())
mod = from_fx(traced, [((1,), "float32")])
with tvm.transform.PassContext(opt_level=3):
    vm = relax.VirtualMachine(relax.build(mod, "llvm"), tvm.cpu())
    actual = vm["main"](tvm.runtime.tensor(x.numpy())).numpy()
expected = Model().eval()(x).numpy()
assert actual.dtype == expected.dtype, actual.dtype
