import torch
import torch.nn.functional as F
from tvm.relax.frontend.torch import from_exported_program

class Model(torch.nn.Module):
    def forward(self, x):
        v1 = F.avg_pool3d(x, kernel_size=[1, 1, 1])
        return F.avg_pool2d(v1, kernel_size=1)

x = torch.tensor([[[[1.0]]]])
program = torch.export.export(Model().eval(), (x,))
from_exported_program(program, unwrap_unit_return_tuple=True)
