import torch
from tvm import relax
from tvm.relax.frontend.torch import from_exported_program

class Model(torch.nn.Module):
    def forward(self, x):
        return torch.permute(x, dims=[0, -1])

x = torch.tensor([[1.0]])
program = torch.export.export(Model().eval(), (x,))
mod = from_exported_program(program, unwrap_unit_return_tuple=True)
relax.transform.ConvertLayout({"relax.nn.conv1d": ["NCW", "OIW"],
                               "relax.nn.conv2d": ["NCHW", "OIHW"],
                               "relax.nn.conv3d": ["NCDHW", "OIDHW"]})(mod)
