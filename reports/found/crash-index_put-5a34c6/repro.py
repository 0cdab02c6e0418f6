# debug, graph, vm: crash in torch.index_put after torch.acos (int64, float32): ValueError: data type does not match content type float32 vs int64
import os
import numpy as np
import torch
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.

class Model(torch.nn.Module):
    def forward(self, x, y, z):
        v1 = torch.acos(x)
        out = torch.index_put(v1, [z], y)
        return out


inputs = {
    "x": np.array([1], "int64"),
    "y": np.array([1.0], "float32"),
    "z": np.array([-1], "int64"),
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


for executor in ["debug", "graph", "vm"]:
    run(executor)
