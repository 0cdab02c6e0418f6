import os
import torch
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.

class Model(torch.nn.Module):
    def forward(self, x, y):
        v1 = y.reshape(y.numel())
        return torch.matmul(v1, x)

x = torch.tensor([1.0, 2.0, 3.0, 4.0, 5.0, 6.0])
y = torch.tensor([[1.0, 2.0], [3.0, 4.0], [5.0, 6.0]])
traced = torch.jit.trace(Model().eval(), (x, y), check_trace=False)
relay.frontend.from_pytorch(traced, [("x", ((6,), "float32")), ("y", ((3, 2), "float32"))])
