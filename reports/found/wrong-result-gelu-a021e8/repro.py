import os
import numpy as np
import torch
import torch.nn.functional as F
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.

class Model(torch.nn.Module):
    def forward(self, x):
        return F.gelu(x)

x = torch.tensor([1.0], dtype=torch.float64)
traced = torch.jit.trace(Model().eval(), (x,), check_trace=False)
mod, _ = relay.frontend.from_pytorch(traced, [("x", ((1,), "float64"))])
with tvm.transform.PassContext(opt_level=3):
    function = relay.create_executor("debug", mod, target="llvm").evaluate()
    right = function(x=x.numpy()).numpy()
    function = relay.create_executor("graph", mod, target="llvm").evaluate()
    actual = function(x=x.numpy()).numpy()
expected = Model().eval()(x).numpy()
np.testing.assert_allclose(right, expected, rtol=0, atol=6e-15)  # This passes.
np.testing.assert_allclose(actual, expected, rtol=0, atol=6e-15)
