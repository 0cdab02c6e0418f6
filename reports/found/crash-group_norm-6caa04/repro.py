import torch
import torch.nn.functional as F
from tvm.relax.frontend.torch import from_exported_program

class Model(torch.nn.Module):
    def forward(self, x):
        return F.group_norm(x, num_groups=1)

x = torch.tensor([[1.0], [2.0]])
program = torch.export.export(Model().eval(), (x,))
from_exported_program(program, unwrap_unit_return_tuple=True, run_ep_decomposition=False)
