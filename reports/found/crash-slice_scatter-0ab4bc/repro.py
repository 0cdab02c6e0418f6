import torch
from tvm.relax.frontend.torch import from_exported_program

class Model(torch.nn.Module):
    def forward(self, x, y):
        return torch.slice_scatter(x, y, end=1)

x = torch.tensor([1.0])
y = torch.tensor([1.0])
program = torch.export.export(Model().eval(), (x, y))
from_exported_program(program, unwrap_unit_return_tuple=True)
