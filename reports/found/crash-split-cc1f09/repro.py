import torch
from tvm import relax
from tvm.relax.frontend.torch import from_exported_program

class Model(torch.nn.Module):
    def forward(self, x):
        return torch.split(x, split_size_or_sections=1)[0]

x = torch.tensor([1.0])
program = torch.export.export(Model().eval(), (x,))
mod = from_exported_program(program, unwrap_unit_return_tuple=True)
relax.transform.ConvertLayout({"relax.nn.conv1d": ["NWC", "OWI"],
                               "relax.nn.conv2d": ["NHWC", "OHWI"],
                               "relax.nn.conv3d": ["NDHWC", "ODHWI"]})(mod)
