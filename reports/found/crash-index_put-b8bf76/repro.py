import torch
from tvm.relax.frontend.torch import from_exported_program

class Model(torch.nn.Module):
    def forward(self, x, y, z):
        out = x.clone()
        out.index_put_([z], y)
        return out

x = torch.tensor([[1.0]])
y = torch.tensor([1.0])
z = torch.tensor([-1])
program = torch.export.export(Model().eval(), (x, y, z))
from_exported_program(program, unwrap_unit_return_tuple=True)
