import torch
from tvm.relax.frontend.torch import from_exported_program

class Model(torch.nn.Module):
    def forward(self, x):
        return (x // 0)

x = torch.tensor([1.0])
program = torch.export.export(Model().eval(), (x,))
from_exported_program(program, unwrap_unit_return_tuple=True)
