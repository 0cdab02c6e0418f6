import os
import torch
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.

class Model(torch.nn.Module):
    def forward(self, x):
        return torch.roll(x, shifts=[0, 0, 0], dims=[0, -1, 0])

x = torch.tensor([1.0])
traced = torch.jit.trace(Model().eval(), (x,), check_trace=False)
relay.frontend.from_pytorch(traced, [("x", ((1,), "float32"))])
