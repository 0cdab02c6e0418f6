import torch
from tvm.relax.frontend.torch import from_exported_program

class Model(torch.nn.Module):
    def forward(self, x, y, z):
        v1 = torch.acos(x)
        return torch.index_put(v1, [z], y)

x = torch.tensor([1])
y = torch.tensor([1.0])
z = torch.tensor([-1])
program = torch.export.export(Model().eval(), (x, y, z))
from_exported_program(program, unwrap_unit_return_tuple=True)
