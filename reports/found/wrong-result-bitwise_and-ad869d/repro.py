import os
import torch
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.

class Model(torch.nn.Module):
    def forward(self, x, y):
        return torch.bitwise_and(x, y)

x = torch.tensor([1])
y = torch.tensor([1])
traced = torch.jit.trace(Model().eval(), (x, y), check_trace=False)
mod, _ = relay.frontend.from_pytorch(traced, [("x", ((1,), "int64")), ("y", ((1,), "int64"))])
with tvm.transform.PassContext(opt_level=3):
    function = relay.create_executor("graph", mod, target="llvm").evaluate()
    actual = function(x=x.numpy(), y=y.numpy()).numpy()
expected = Model().eval()(x, y).numpy()
assert actual.dtype == expected.dtype, actual.dtype
