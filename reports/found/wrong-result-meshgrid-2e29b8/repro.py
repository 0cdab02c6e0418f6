import os
import torch
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.

class Model(torch.nn.Module):
    def forward(self, x, y):
        return torch.meshgrid(y, x, indexing="xy")[0]

x = torch.tensor([1.0, 2.0])
y = torch.tensor([1.0])
traced = torch.jit.trace(Model().eval(), (x, y), check_trace=False)
mod, _ = relay.frontend.from_pytorch(traced, [("x", ((2,), "float32")), ("y", ((1,), "float32"))])
with tvm.transform.PassContext(opt_level=3):
    function = relay.create_executor("graph", mod, target="llvm").evaluate()
    actual = function(x=x.numpy(), y=y.numpy()).numpy()
expected = Model().eval()(x, y).numpy()
assert actual.shape == expected.shape, actual.shape
