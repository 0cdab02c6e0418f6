# graph, vm: crash in nn.avg_pool2d after nn.conv2d (float32): The Relay type checker is unable to show the following types match
import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
inputs = {
    "x": np.array([[[[1.0]]]], "float32"),
    "y": np.array([[[[1.0]]], [[[2.0]]]], "float32"),
}
x = relay.var("x", shape=[1, 1, 1, 1], dtype="float32")
y = relay.var("y", shape=[2, 1, 1, 1], dtype="float32")
v1 = relay.nn.conv2d(x, y, channels=2, kernel_size=[1, 1])
out = relay.nn.avg_pool2d(v1, layout="NHWC")
mod = tvm.IRModule.from_expr(relay.Function([x, y], out))
args = [inputs[param.name_hint] for param in mod["main"].params]


def run(executor):
    with tvm.transform.PassContext(opt_level=3):
        function = relay.create_executor(executor, mod, tvm.device("llvm"), "llvm").evaluate()
        return function(*args)


for executor in ["graph", "vm"]:
    run(executor)
