import torch
import torch.nn.functional as F
from tvm.relax.frontend.torch import from_exported_program

class Model(torch.nn.Module):
    def forward(self, x):
        v1 = x
        return F.pad(v1, pad=[0, 0, 0, 0], mode="replicate")

x = torch.tensor([[[1.0], [2.0]], [[3.0], [4.0]]])
dim_n = torch.export.Dim("n", min=2, max=64)
program = torch.export.export(Model().eval(), (x,), dynamic_shapes=[{0: dim_n, 1: dim_n}])
from_exported_program(program, unwrap_unit_return_tuple=True)
