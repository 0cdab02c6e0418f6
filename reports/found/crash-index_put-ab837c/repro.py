# from_pytorch: crash in torch.index_put (float32, int64): IndexError: indexing 1 on an array of size 1
import os
import numpy as np
import torch
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.

class Model(torch.nn.Module):
    def forward(self, x, y, z):
        out = torch.index_put(x, [z], y)
        return out


inputs = {
    "x": np.array([[1.0]], "float32"),
    "y": np.array([1.0], "float32"),
    "z": np.array([-1], "int64"),
}
examples = [torch.tensor(x) for x in inputs.values()]
traced = torch.jit.trace(Model().eval(), examples, check_trace=False)
types = [(name, (x.shape, x.dtype.name)) for name, x in inputs.items()]
mod, params = relay.frontend.from_pytorch(traced, types)
