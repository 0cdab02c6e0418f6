# from_pytorch: crash in F.cross_entropy (float32, int64): IndexError: tuple index out of range
import os
import numpy as np
import torch
import torch.nn.functional as F
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.

class Model(torch.nn.Module):
    def forward(self, x, y):
        out = F.cross_entropy(x, y)
        return out


inputs = {
    "x": np.array([1.0, 2.0], "float32"),
    "y": np.array(1, "int64"),
}
examples = [torch.tensor(x) for x in inputs.values()]
traced = torch.jit.trace(Model().eval(), examples, check_trace=False)
types = [(name, (x.shape, x.dtype.name)) for name, x in inputs.items()]
mod, params = relay.frontend.from_pytorch(traced, types)
