import os
import torch
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.

class Model(torch.nn.Module):
    def forward(self, x):
        return x.reshape(x.numel())

x = torch.tensor(1.0)
traced = torch.jit.trace(Model().eval(), (x,), check_trace=False)
mod, _ = relay.frontend.from_pytorch(traced, [("x", ((), "float32"))])
with tvm.transform.PassContext(opt_level=3):
    function = relay.create_executor("vm", mod, target="llvm").evaluate()
    function(x=x.numpy())
