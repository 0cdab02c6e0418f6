# from_pytorch: crash in torch.baddbmm (int64): data types float32 and int64 do not match in BroadcastRel
import os
import numpy as np
import torch
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.

class Model(torch.nn.Module):
    def forward(self, x, y, z):
        out = torch.baddbmm(y, x, z)
        return out


inputs = {
    "x": np.array([[[1]]], "int64"),
    "y": np.array([1], "int64"),
    "z": np.array([[[1]]], "int64"),
}
examples = [torch.tensor(x) for x in inputs.values()]
traced = torch.jit.trace(Model().eval(), examples, check_trace=False)
types = [(name, (x.shape, x.dtype.name)) for name, x in inputs.items()]
mod, params = relay.frontend.from_pytorch(traced, types)
