import torch
from tvm import relax
from tvm.relax.frontend.torch import from_exported_program

class Model(torch.nn.Module):
    def forward(self, x, y):
        v1 = torch.add(x, y)
        return torch.reciprocal(v1)

x = torch.tensor([1.0])
y = torch.tensor([1.0])
program = torch.export.export(Model().eval(), (x, y))
mod = from_exported_program(program, unwrap_unit_return_tuple=True)
relax.transform.DataflowUseInplaceCalls()(mod)
