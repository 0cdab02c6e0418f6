import torch
import tvm
from tvm import relax
from tvm.relax.frontend.torch import from_exported_program

class Model(torch.nn.Module):
    def forward(self, x):
        return torch.add(x, other=0.5)

x = torch.tensor([1])
program = torch.export.export(Model().eval(), (x,))
mod = from_exported_program(program, unwrap_unit_return_tuple=True)
with tvm.transform.PassContext(opt_level=3):
    vm = relax.VirtualMachine(relax.build(mod, "llvm"), tvm.cpu())
    actual = vm["main"](tvm.runtime.tensor(x.numpy())).numpy()
expected = Model().eval()(x).numpy()
assert actual.dtype == expected.dtype, actual.dtype
