import torch
import tvm
from tvm import relax
from tvm.relax.frontend.torch import from_exported_program

class Model(torch.nn.Module):
    def forward(self, x):
        return x

x = torch.tensor([1.0, 2.0, 3.0])
dim_n = torch.export.Dim("n", min=2, max=64)
program = torch.export.export(Model().eval(), (x,), dynamic_shapes=[{0: dim_n + 1}])
mod = from_exported_program(program, unwrap_unit_return_tuple=True)
with tvm.transform.PassContext(opt_level=3):
    vm = relax.VirtualMachine(relax.build(mod, "llvm"), tvm.cpu())
    vm["main"](tvm.runtime.tensor(x.numpy()))
