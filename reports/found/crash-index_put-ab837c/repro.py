import os
import torch
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.

class Model(torch.nn.Module):
    def forward(self, x, y, z):
        return torch.index_put(x, [z], y)

x = torch.tensor([[1.0]])
y = torch.tensor([1.0])
z = torch.tensor([-1])
traced = torch.jit.trace(Model().eval(), (x, y, z), check_trace=False)
relay.frontend.from_pytorch(traced,
                            [("x", ((1, 1), "float32")), ("y", ((1,), "float32")),
                             ("z", ((1,), "int64"))])
