import os
import numpy as np
import torch
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.

class Model(torch.nn.Module):
    def forward(self, y, z, v1):
        return torch.index_put(v1, [z], y)

y = torch.tensor([1.0])
z = torch.tensor([-1])
v1 = torch.tensor([-1.0])
traced = torch.jit.trace(Model().eval(), (y, z, v1), check_trace=False)
mod, _ = relay.frontend.from_pytorch(traced,
                                     [("y", ((1,), "float32")), ("z", ((1,), "int64")),
                                      ("v1", ((1,), "float32"))])
expected = Model().eval()(y, z, v1).numpy()
for _ in range(17):  # The fault comes and goes.
    with tvm.transform.PassContext(opt_level=3):
        function = relay.create_executor("vm", mod, target="llvm").evaluate()
        actual = function(y=y.numpy(), z=z.numpy(), v1=v1.numpy()).numpy()
        again = function(y=y.numpy(), z=z.numpy(), v1=v1.numpy()).numpy()
    np.testing.assert_allclose(actual, expected, rtol=0, atol=2e-06)
    np.testing.assert_allclose(again, expected, rtol=0, atol=2e-06)
