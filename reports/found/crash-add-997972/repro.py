import os
import torch
import torch.nn.functional as F
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.

class Model(torch.nn.Module):
    def forward(self, x, y, z):
        v1 = F.conv2d(x, z)
        v2 = torch.unbind(v1)[1]
        return torch.add(v2, y)

x = torch.tensor([[[1.0]]])
y = torch.tensor([1.0])
z = torch.tensor([[[[1.0]]], [[[2.0]]]])
traced = torch.jit.trace(Model().eval(), (x, y, z), check_trace=False)
mod, _ = relay.frontend.from_pytorch(traced,
                                     [("x", ((1, 1, 1), "float32")), ("y", ((1,), "float32")),
                                      ("z", ((2, 1, 1, 1), "float32"))])
with tvm.transform.PassContext(opt_level=3):
    function = relay.create_executor("graph", mod, target="llvm").evaluate()
    function(x=x.numpy(), y=y.numpy(), z=z.numpy())
