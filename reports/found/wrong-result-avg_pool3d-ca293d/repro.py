import os
import torch
import torch.nn.functional as F
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.

class Model(torch.nn.Module):
    def forward(self, x):
        return F.avg_pool3d(x, kernel_size=[1, 1, 2], padding=[0, 0, 1], ceil_mode=True)

x = torch.tensor([[[[[1.0, 2.0, 3.0]]]]])
traced = torch.jit.trace(Model().eval(), (x,), check_trace=False)
mod, _ = relay.frontend.from_pytorch(traced, [("x", ((1, 1, 1, 1, 3), "float32"))])
with tvm.transform.PassContext(opt_level=3):
    function = relay.create_executor("graph", mod, target="llvm").evaluate()
    actual = function(x=x.numpy()).numpy()
expected = Model().eval()(x).numpy()
assert actual.shape == expected.shape, actual.shape
