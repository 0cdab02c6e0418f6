import os
import torch
import torch.nn.functional as F
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.

class Model(torch.nn.Module):
    def forward(self, x, y):
        v1 = F.conv2d(x, y)
        return torch.topk(v1, k=1, dim=0)[0]

x = torch.tensor([[[1.0]]])
y = torch.tensor([[[[1.0]]], [[[2.0]]]])
traced = torch.jit.trace(Model().eval(), (x, y), check_trace=False)
mod, _ = relay.frontend.from_pytorch(traced,
                                     [("x", ((1, 1, 1), "float32")),
                                      ("y", ((2, 1, 1, 1), "float32"))])
with tvm.transform.PassContext(opt_level=3):
    function = relay.create_executor("graph", mod, target="llvm").evaluate()
    function(x=x.numpy(), y=y.numpy())
