import torch
from tvm.relax.frontend.torch import from_exported_program

class Model(torch.nn.Module):
    def forward(self, x, y):
        return torch.slice_scatter(y, x, start=6, step=2)

x = torch.tensor([1.0])
y = torch.tensor([1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0])
program = torch.export.export(Model().eval(), (x, y))
from_exported_program(program, unwrap_unit_return_tuple=True)
