import torch
from tvm import relax
from tvm.relax.frontend.torch import from_fx

class Model(torch.nn.Module):
    def forward(self, x):
        return torch.stack([x], dim=-2)

traced = torch.fx.symbolic_trace(Model().eval())
mod = from_fx(traced, [((1,), "float32")])
relax.transform.ConvertLayout({"relax.nn.conv1d": ["NCW", "OIW"],
                               "relax.nn.conv2d": ["NCHW", "OIHW"],
                               "relax.nn.conv3d": ["NCDHW", "OIDHW"]})(mod)
