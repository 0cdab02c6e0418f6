import os
import numpy as np
import torch
import torch.nn.functional as F
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.

class Model(torch.nn.Module):
    def forward(self, x, y):
        return F.cross_entropy(x, y, label_smoothing=0.2)

x = torch.tensor([[1.0, 2.0]])
y = torch.tensor([1])
traced = torch.jit.trace(Model().eval(), (x, y), check_trace=False)
mod, _ = relay.frontend.from_pytorch(traced, [("x", ((1, 2), "float32")), ("y", ((1,), "int64"))])
with tvm.transform.PassContext(opt_level=3):
    function = relay.create_executor("graph", mod, target="llvm").evaluate()
    actual = function(x=x.numpy(), y=y.numpy()).numpy()
expected = Model().eval()(x, y).numpy()
np.testing.assert_allclose(actual, expected, rtol=0, atol=3e-06)
