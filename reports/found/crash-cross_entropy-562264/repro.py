import os
import torch
import torch.nn.functional as F
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.

class Model(torch.nn.Module):
    def forward(self, x, y):
        return F.cross_entropy(x, y)

x = torch.tensor([1.0, 2.0])
y = torch.tensor(1)
traced = torch.jit.trace(Model().eval(), (x, y), check_trace=False)
relay.frontend.from_pytorch(traced, [("x", ((2,), "float32")), ("y", ((), "int64"))])
