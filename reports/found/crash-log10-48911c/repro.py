import os
import torch
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.

class Model(torch.nn.Module):
    def forward(self, x):
        return torch.log10(x)

x = torch.tensor([1])
traced = torch.jit.trace(Model().eval(), (x,), check_trace=False)
mod, _ = relay.frontend.from_pytorch(traced, [("x", ((1,), "int64"))])
with tvm.transform.PassContext(opt_level=3):
    function = relay.create_executor("graph", mod, target="llvm").evaluate()
    function(x=x.numpy())
