# graph, vm: crash in torch.topk after F.conv2d (float32): The Relay type checker is unable to show the following types match
import os
import numpy as np
import torch
import torch.nn.functional as F
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.

class Model(torch.nn.Module):
    def forward(self, x, y):
        v1 = F.conv2d(x, y)
        out = torch.topk(v1, k=1, dim=0)[0]
        return out


inputs = {
    "x": np.array([[[1.0]]], "float32"),
    "y": np.array([[[[1.0]]], [[[2.0]]]], "float32"),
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
