import torch
from tvm.relax.frontend.torch import from_exported_program

class Model(torch.nn.Module):
    def forward(self, x):
        v1 = x
        return torch.roll(v1, shifts=[0])

x = torch.tensor([1.0, 2.0])
dim_n = torch.export.Dim("n", min=2, max=64)
program = torch.export.export(Model().eval(), (x,), dynamic_shapes=[{0: dim_n}])
from_exported_program(program, unwrap_unit_return_tuple=True, run_ep_decomposition=False)
