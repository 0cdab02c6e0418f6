import torch
import torch.nn.functional as F
from tvm.relax.frontend.torch import from_exported_program

class Model(torch.nn.Module):
    def forward(self, x):
        v1 = x
        return F.instance_norm(v1)

x = torch.tensor([[[1.0, 2.0], [3.0, 4.0]], [[5.0, 6.0], [7.0, 8.0]]])
dim_n = torch.export.Dim("n", min=2, max=64)
program = torch.export.export(Model().eval(), (x,), dynamic_shapes=[{0: dim_n}])
from_exported_program(program, unwrap_unit_return_tuple=True)
