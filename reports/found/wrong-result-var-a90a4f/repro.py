import os
import numpy as np
import torch
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.

class Model(torch.nn.Module):
    def forward(self, x):
        return torch.var(x)

x = torch.tensor([1.0, 2.0])
traced = torch.jit.trace(Model().eval(), (x,), check_trace=False)
mod, _ = relay.frontend.from_pytorch(traced, [("x", ((2,), "float32"))])
with tvm.transform.PassContext(opt_level=3):
    function = relay.create_executor("graph", mod, target="llvm").evaluate()
    actual = function(x=x.numpy()).numpy()
expected = Model().eval()(x).numpy()
np.testing.assert_allclose(actual, expected, rtol=0, atol=7e-06)
