import os
import torch
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.

class Model(torch.nn.Module):
    def forward(self, x, y):
        v1 = torch.einsum("ij,jk->ik", x, y)
        return torch.neg(v1)

x = torch.tensor([[1.0]])
y = torch.tensor([[1.0]])
traced = torch.jit.trace(Model().eval(), (x, y), check_trace=False)
mod, _ = relay.frontend.from_pytorch(traced,
                                     [("x", ((1, 1), "float32")), ("y", ((1, 1), "float32"))])
with tvm.transform.PassContext(opt_level=3):
    relay.build(mod, target="cuda -arch=sm_75")
