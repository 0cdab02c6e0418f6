import torch
from tvm.relax.frontend.torch import from_exported_program

class Model(torch.nn.Module):
    def forward(self, x, y, z):
        return x[..., y, z]

x = torch.tensor([[[1.0, 2.0]], [[3.0, 4.0]], [[5.0, 6.0]]])
y = torch.tensor([[0, 0], [-1, -1]])
z = torch.tensor([1])
program = torch.export.export(Model().eval(), (x, y, z))
from_exported_program(program, unwrap_unit_return_tuple=True)
