import os
import torch
import torch.nn.functional as F
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.

class Model(torch.nn.Module):
    def forward(self, x, y):
        return F.linear(x, y)

x = torch.zeros([0, 1], dtype=torch.float32)
y = torch.tensor([1.0])
traced = torch.jit.trace(Model().eval(), (x, y), check_trace=False)
mod, _ = relay.frontend.from_pytorch(traced, [("x", ((0, 1), "float32")), ("y", ((1,), "float32"))])
with tvm.transform.PassContext(opt_level=3):
    function = relay.create_executor("graph", mod, target="llvm").evaluate()
    function(x=x.numpy(), y=y.numpy())
