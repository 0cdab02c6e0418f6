# from_pytorch: crash in F.adaptive_avg_pool2d (float32): IndexError: indexing 3 on an array of size 3
import os
import numpy as np
import torch
import torch.nn.functional as F
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.

class Model(torch.nn.Module):
    def forward(self, x):
        out = F.adaptive_avg_pool2d(x, output_size=1)
        return out


inputs = {"x": np.array([[[1.0]]], "float32")}
examples = [torch.tensor(x) for x in inputs.values()]
traced = torch.jit.trace(Model().eval(), examples, check_trace=False)
types = [(name, (x.shape, x.dtype.name)) for name, x in inputs.items()]
mod, params = relay.frontend.from_pytorch(traced, types)
