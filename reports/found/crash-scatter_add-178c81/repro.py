import os
import torch
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.

class Model(torch.nn.Module):
    def forward(self, x, y, z):
        return torch.scatter_add(y, index=x, src=z, dim=-1)

x = torch.tensor([0])
y = torch.tensor([1.0])
z = torch.tensor([1.0])
traced = torch.jit.trace(Model().eval(), (x, y, z), check_trace=False)
relay.frontend.from_pytorch(traced,
                            [("x", ((1,), "int64")), ("y", ((1,), "float32")),
                             ("z", ((1,), "float32"))])
