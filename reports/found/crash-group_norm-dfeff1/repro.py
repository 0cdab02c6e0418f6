# debug, graph, vm: crash in F.group_norm after F.conv2d (float32): Attribute TOpPattern has not been registered for nn.group_norm
import os
import numpy as np
import torch
import torch.nn.functional as F
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.

class Model(torch.nn.Module):
    def forward(self, x, y, z, x4):
        v1 = F.conv2d(x, y, padding=1)
        out = F.group_norm(v1, weight=z, bias=x4, num_groups=1)
        return out


inputs = {
    "x": np.array([[[[1.0]]]], "float32"),
    "y": np.array([[[[1.0]]]], "float32"),
    "z": np.array([1.0], "float32"),
    "x4": np.array([1.0], "float32"),
}
examples = [torch.tensor(x) for x in inputs.values()]
traced = torch.jit.trace(Model().eval(), examples, check_trace=False)
types = [(name, (x.shape, x.dtype.name)) for name, x in inputs.items()]
mod, params = relay.frontend.from_pytorch(traced, types)
mod = relay.transform.CombineParallelConv2D()(relay.transform.InferType()(mod))
