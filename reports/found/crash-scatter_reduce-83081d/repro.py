import os
import torch
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.

class Model(torch.nn.Module):
    def forward(self, x, y, z):
        return torch.scatter_reduce(x, index=z, src=y, dim=0, reduce="mean")

x = torch.tensor([1])
y = torch.tensor([1])
z = torch.tensor([0])
traced = torch.jit.trace(Model().eval(), (x, y, z), check_trace=False)
mod, _ = relay.frontend.from_pytorch(traced,
                                     [("x", ((1,), "int64")), ("y", ((1,), "int64")),
                                      ("z", ((1,), "int64"))])
with tvm.transform.PassContext(opt_level=3):
    function = relay.create_executor("graph", mod, target="llvm").evaluate()
    function(x=x.numpy(), y=y.numpy(), z=z.numpy())
