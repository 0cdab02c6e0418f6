import os
import torch
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.

class Model(torch.nn.Module):
    def forward(self, x, y, z):
        v1 = torch.acos(x)
        return torch.index_put(v1, [z], y)

x = torch.tensor([1])
y = torch.tensor([1.0])
z = torch.tensor([-1])
traced = torch.jit.trace(Model().eval(), (x, y, z), check_trace=False)
mod, _ = relay.frontend.from_pytorch(traced,
                                     [("x", ((1,), "int64")), ("y", ((1,), "float32")),
                                      ("z", ((1,), "int64"))])
with tvm.transform.PassContext(opt_level=3):
    function = relay.create_executor("graph", mod, target="llvm").evaluate()
    function(x=x.numpy(), y=y.numpy(), z=z.numpy())
