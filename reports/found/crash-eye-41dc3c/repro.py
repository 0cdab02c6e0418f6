import torch
from tvm.relax.frontend.torch import from_exported_program

class Model(torch.nn.Module):
    def forward(self):
        return torch.eye(n=1)

program = torch.export.export(Model().eval(), ())
from_exported_program(program, unwrap_unit_return_tuple=True, run_ep_decomposition=False)
