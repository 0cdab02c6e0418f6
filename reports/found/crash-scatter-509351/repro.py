# from_pytorch: crash in torch.scatter (float32, int64): Exception: warning unhandled case: <class 'float'>
import os
import numpy as np
import torch
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.

class Model(torch.nn.Module):
    def forward(self, x, y):
        out = torch.scatter(x, index=y, dim=0, value=0.1)
        return out


inputs = {
    "x": np.array([1.0], "float32"),
    "y": np.array([0], "int64"),
}
examples = [torch.tensor(x) for x in inputs.values()]
traced = torch.jit.trace(Model().eval(), examples, check_trace=False)
types = [(name, (x.shape, x.dtype.name)) for name, x in inputs.items()]
mod, params = relay.frontend.from_pytorch(traced, types)
