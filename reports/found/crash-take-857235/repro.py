# debug, graph, vm: crash in take (int32, float32, batch_dims, mode): IndexError: indexing 1 on an array of size 1
import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
inputs = {
    "x": np.array([1], "int32"),
    "y": np.array([[1.0, 2.0]], "float32"),
}
x = relay.var("x", shape=[1], dtype="int32")
y = relay.var("y", shape=[1, 2], dtype="float32")
out = relay.take(y, x, axis=1, batch_dims=1, mode="fast")
mod = tvm.IRModule.from_expr(relay.Function([x, y], out))
args = [inputs[param.name_hint] for param in mod["main"].params]


def run(executor):
    with tvm.transform.PassContext(opt_level=3):
        function = relay.create_executor(executor, mod, tvm.device("llvm"), "llvm").evaluate()
        return function(*args)


for executor in ["debug", "graph", "vm"]:
    run(executor)
