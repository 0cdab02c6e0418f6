# graph, vm: crash in add after sum, sum, nn.dense (float32): Function: fn (%x: Tensor[(1, 1), float32], %y: Tensor[(1, 1), float32]) -> Te...
import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
inputs = {
    "x": np.array([[1.0]], "float32"),
    "y": np.array([[1.0]], "float32"),
}
x = relay.var("x", shape=[1, 1], dtype="float32")
y = relay.var("y", shape=[1, 1], dtype="float32")
v1 = relay.nn.dense(x, y)
v2 = relay.sum(v1, axis=[-1], keepdims=True)
v3 = relay.sum(v1, axis=[-1], keepdims=True)
out = relay.add(v2, v3)
mod = tvm.IRModule.from_expr(relay.Function([x, y], out))
args = [inputs[param.name_hint] for param in mod["main"].params]


def run(executor):
    with tvm.transform.PassContext(opt_level=3):
        function = relay.create_executor(executor, mod, tvm.device("llvm"), "llvm").evaluate()
        return function(*args)


for executor in ["graph", "vm"]:
    run(executor)
