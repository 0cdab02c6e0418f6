import os
import torch
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.

class Model(torch.nn.Module):
    def forward(self, x):
        return torch.cumsum(x, dim=0)

x = torch.tensor([1], dtype=torch.int32)
traced = torch.jit.trace(Model().eval(), (x,), check_trace=False)
mod, _ = relay.frontend.from_pytorch(traced, [("x", ((1,), "int32"))])
with tvm.transform.PassContext(opt_level=3):
    function = relay.create_executor("graph", mod, target="llvm").evaluate()
    actual = function(x=x.numpy()).numpy()
expected = Model().eval()(x).numpy()
assert actual.dtype == expected.dtype, actual.dtype
