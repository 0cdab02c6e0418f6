# graph, vm: crash in reshape_like after sum, nn.max_pool2d (float32): Input tensor shape(1,1,1) and reshaped shape(3) are not compatible!
import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
inputs = {
    "x": np.array([[[[[1.0, 2.0, 3.0]]]]], "float32"),
    "y": np.array([1.0, 2.0, 3.0], "float32"),
}
x = relay.var("x", shape=[1, 1, 1, 1, 3], dtype="float32")
y = relay.var("y", shape=[3], dtype="float32")
v1 = relay.nn.max_pool2d(x, layout="NCHW3c")
v2 = relay.sum(v1, axis=[1])
out = relay.reshape_like(v2, y)
mod = tvm.IRModule.from_expr(relay.Function([x, y], out))
args = [inputs[param.name_hint] for param in mod["main"].params]


def run(executor):
    with tvm.transform.PassContext(opt_level=3):
        function = relay.create_executor(executor, mod, tvm.device("llvm"), "llvm").evaluate()
        return function(*args)


for executor in ["graph", "vm"]:
    run(executor)
