import os
import torch
import torch.nn.functional as F
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.

class Model(torch.nn.Module):
    def forward(self, x, y, z, x4):
        v1 = F.conv2d(x, y, padding=1)
        return F.group_norm(v1, weight=z, bias=x4, num_groups=1)

x = torch.tensor([[[[1.0]]]])
y = torch.tensor([[[[1.0]]]])
z = torch.tensor([1.0])
x4 = torch.tensor([1.0])
traced = torch.jit.trace(Model().eval(), (x, y, z, x4), check_trace=False)
mod, _ = relay.frontend.from_pytorch(traced,
                                     [("x", ((1, 1, 1, 1), "float32")),
                                      ("y", ((1, 1, 1, 1), "float32")), ("z", ((1,), "float32")),
                                      ("x4", ((1,), "float32"))])
relay.transform.CombineParallelConv2D()(relay.transform.InferType()(mod))
