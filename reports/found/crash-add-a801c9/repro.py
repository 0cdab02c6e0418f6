import torch
import torch.nn.functional as F
from tvm.relax.frontend.torch import from_exported_program

class Model(torch.nn.Module):
    def forward(self, x):
        v1 = F.avg_pool2d(x, kernel_size=[1, 1])
        return torch.add(v1, other=0)

x = torch.tensor([[[1.0]]])
program = torch.export.export(Model().eval(), (x,))
from_exported_program(program, unwrap_unit_return_tuple=True)
