import os
import numpy as np
import torch
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.

class Model(torch.nn.Module):
    def forward(self, x, y):
        return torch.div(y, x, rounding_mode="floor")

x = torch.tensor([1.0])
y = torch.tensor([-7.96])
traced = torch.jit.trace(Model().eval(), (x, y), check_trace=False)
mod, _ = relay.frontend.from_pytorch(traced, [("x", ((1,), "float32")), ("y", ((1,), "float32"))])
with tvm.transform.PassContext(opt_level=3):
    function = relay.create_executor("graph", mod, target="llvm").evaluate()
    actual = function(x=x.numpy(), y=y.numpy()).numpy()
expected = Model().eval()(x, y).numpy()
np.testing.assert_allclose(actual, expected, rtol=0, atol=9e-06)
