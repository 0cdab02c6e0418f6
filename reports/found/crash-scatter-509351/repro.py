import os
import torch
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.

class Model(torch.nn.Module):
    def forward(self, x, y):
        return torch.scatter(x, index=y, dim=0, value=0.1)

x = torch.tensor([1.0])
y = torch.tensor([0])
traced = torch.jit.trace(Model().eval(), (x, y), check_trace=False)
relay.frontend.from_pytorch(traced, [("x", ((1,), "float32")), ("y", ((1,), "int64"))])
