import os
import numpy as np
import torch
import torch.nn.functional as F
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.

class Model(torch.nn.Module):
    def forward(self, x, y, z, x4):
        v1 = F.layer_norm(x, weight=y, bias=z, normalized_shape=[1])
        return F.linear(v1, x4)

x = torch.tensor([[1.0]])
y = torch.tensor([0.0])
z = torch.tensor([1.0])
x4 = torch.tensor([1.0])
traced = torch.jit.trace(Model().eval(), (x, y, z, x4), check_trace=False)
mod, _ = relay.frontend.from_pytorch(traced,
                                     [("x", ((1, 1), "float32")), ("y", ((1,), "float32")),
                                      ("z", ((1,), "float32")), ("x4", ((1,), "float32"))])
with tvm.transform.PassContext(opt_level=3):
    function = relay.create_executor("debug", mod, target="llvm").evaluate()
    right = function(x=x.numpy(), y=y.numpy(), z=z.numpy(), x4=x4.numpy()).numpy()
    function = relay.create_executor("graph", mod, target="llvm").evaluate()
    actual = function(x=x.numpy(), y=y.numpy(), z=z.numpy(), x4=x4.numpy()).numpy()
expected = Model().eval()(x, y, z, x4).numpy()
np.testing.assert_allclose(right, expected, rtol=0, atol=2e-05)  # This passes.
np.testing.assert_allclose(actual, expected, rtol=0, atol=2e-05)
