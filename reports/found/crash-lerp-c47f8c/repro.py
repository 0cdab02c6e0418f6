import os
import torch
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.

class Model(torch.nn.Module):
    def forward(self, x, y):
        return torch.lerp(y, x, weight=0.2)

x = torch.tensor([1.0])
y = torch.tensor([1.0])
traced = torch.jit.trace(Model().eval(), (x, y), check_trace=False)
relay.frontend.from_pytorch(traced, [("x", ((1,), "float32")), ("y", ((1,), "float32"))])
