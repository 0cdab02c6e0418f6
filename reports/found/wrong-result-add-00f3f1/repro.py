import torch
import tvm
from tvm import relax
from tvm.relax.frontend.torch import from_exported_program

class Model(torch.nn.Module):
    def forward(self, x, y):
        return torch.add(x, y)

x = torch.tensor([1.0])
y = torch.tensor(1.0, dtype=torch.float64)
program = torch.export.export(Model().eval(), (x, y))
mod = from_exported_program(program, unwrap_unit_return_tuple=True)
with tvm.transform.PassContext(opt_level=3):
    vm = relax.VirtualMachine(relax.build(mod, "llvm"), tvm.cpu())
    actual = vm["main"](tvm.runtime.tensor(x.numpy()), tvm.runtime.tensor(y.numpy())).numpy()
expected = Model().eval()(x, y).numpy()
assert actual.dtype == expected.dtype, actual.dtype
