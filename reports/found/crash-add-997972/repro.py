# graph, vm: crash in torch.add after torch.unbind, F.conv2d (float32): Check failed: (mapping[c - 'a'] != -1) is false
import os
import numpy as np
import torch
import torch.nn.functional as F
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.

class Model(torch.nn.Module):
    def forward(self, x, y, z):
        v1 = F.conv2d(x, z)
        v2 = torch.unbind(v1)[1]
        out = torch.add(v2, y)
        return out


inputs = {
    "x": np.array([[[1.0]]], "float32"),
    "y": np.array([1.0], "float32"),
    "z": np.array([[[[1.0]]], [[[2.0]]]], "float32"),
}
examples = [torch.tensor(x) for x in inputs.values()]
traced = torch.jit.trace(Model().eval(), examples, check_trace=False)
types = [(name, (x.shape, x.dtype.name)) for name, x in inputs.items()]
mod, params = relay.frontend.from_pytorch(traced, types)
args = [inputs[param.name_hint] for param in mod["main"].params]


def run(executor):
    with tvm.transform.PassContext(opt_level=3):
        function = relay.create_executor(executor, mod, tvm.device("llvm"), "llvm").evaluate()
        return function(*args)


for executor in ["graph", "vm"]:
    run(executor)
