import os
import numpy as np
import torch
import torch.nn.functional as F
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.

class Model(torch.nn.Module):
    def forward(self, x, y):
        v1 = F.conv2d(x, y)
        return torch.var(v1, dim=0)

x = torch.tensor([[[1.0]]])
y = torch.tensor([[[[1.0]]], [[[2.0]]]])
traced = torch.jit.trace(Model().eval(), (x, y), check_trace=False)
mod, _ = relay.frontend.from_pytorch(traced,
                                     [("x", ((1, 1, 1), "float32")),
                                      ("y", ((2, 1, 1, 1), "float32"))])
with tvm.transform.PassContext(opt_level=3):
    function = relay.create_executor("debug", mod, target="llvm").evaluate()
    right = function(x=x.numpy(), y=y.numpy()).numpy()
    function = relay.create_executor("graph", mod, target="llvm").evaluate()
    actual = function(x=x.numpy(), y=y.numpy()).numpy()
expected = Model().eval()(x, y).numpy()
np.testing.assert_allclose(right, expected, rtol=0, atol=9e-06)  # This passes.
np.testing.assert_allclose(actual, expected, rtol=0, atol=9e-06)
