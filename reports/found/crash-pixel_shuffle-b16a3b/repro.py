import os
import torch
import torch.nn.functional as F
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.

class Model(torch.nn.Module):
    def forward(self, x):
        return F.pixel_shuffle(x, upscale_factor=1)

x = torch.tensor([[[1.0]]])
traced = torch.jit.trace(Model().eval(), (x,), check_trace=False)
relay.frontend.from_pytorch(traced, [("x", ((1, 1, 1), "float32"))])
