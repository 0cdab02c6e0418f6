import torch
import tvm
from tvm import relax
from tvm.relax.frontend.torch import from_exported_program

class Model(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.register_buffer("c4", torch.zeros([2, 1, 1, 0], dtype=torch.float32))

    def forward(self, x3):
        return torch.logical_and(x3, self.c4)

x3 = torch.zeros([2, 1, 1, 0], dtype=torch.float32)
program = torch.export.export(Model().eval(), (x3,))
mod = from_exported_program(program, unwrap_unit_return_tuple=True)
with tvm.transform.PassContext(opt_level=3):
    vm = relax.VirtualMachine(relax.build(mod, "llvm"), tvm.cpu())
    vm["main"](tvm.runtime.tensor(x3.numpy()))
