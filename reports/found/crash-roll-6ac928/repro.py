# from_pytorch: crash in torch.roll (float32): Dimension mismatch: axes has 1 elements, but data.ndim = 2
import os
import numpy as np
import torch
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.

class Model(torch.nn.Module):
    def forward(self, x):
        out = torch.roll(x, shifts=[0, 0, 0], dims=[0, -1, 0])
        return out


inputs = {"x": np.array([1.0], "float32")}
examples = [torch.tensor(x) for x in inputs.values()]
traced = torch.jit.trace(Model().eval(), examples, check_trace=False)
types = [(name, (x.shape, x.dtype.name)) for name, x in inputs.items()]
mod, params = relay.frontend.from_pytorch(traced, types)
