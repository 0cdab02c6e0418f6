import torch
from tvm.relax.frontend.torch import from_exported_program

class Model(torch.nn.Module):
    def forward(self, x, y):
        return torch.stack([x, y])

x = torch.tensor([1.0])
y = torch.tensor([1])
program = torch.export.export(Model().eval(), (x, y))
from_exported_program(program, unwrap_unit_return_tuple=True, run_ep_decomposition=False)
