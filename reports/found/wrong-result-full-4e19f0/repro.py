import os
import torch
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.

class Model(torch.nn.Module):
    def forward(self):
        return torch.full(size=[], fill_value=0)

traced = torch.jit.trace(Model().eval(), (), check_trace=False)
mod, _ = relay.frontend.from_pytorch(traced, [])
with tvm.transform.PassContext(opt_level=3):
    function = relay.create_executor("graph", mod, target="llvm").evaluate()
    actual = function().numpy()
expected = Model().eval()().numpy()
assert actual.dtype == expected.dtype, actual.dtype
