import os
import torch
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.

class Model(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.register_buffer("c", torch.tensor([1.0]))

    def forward(self):
        out = torch.cat([self.c])
        return out, self.c

traced = torch.jit.trace(Model().eval(), (), check_trace=False)
mod, params = relay.frontend.from_pytorch(traced, [])
mod["main"] = relay.build_module.bind_params_by_name(mod["main"], params)
