# graph, vm: crash in add after nn.avg_pool2d, nn.conv3d (float32): Check failed: (mapping[c - 'A'] != -1) is false
import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
inputs = {
    "x": np.array([[[[[1.0]]]]], "float32"),
    "y": np.array([[[[1.0]]]], "float32"),
    "z": np.array([[[[[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0]]]]], "float32"),
}
x = relay.var("x", shape=[1, 1, 1, 1, 1], dtype="float32")
y = relay.var("y", shape=[1, 1, 1, 1], dtype="float32")
z = relay.var("z", shape=[1, 1, 1, 1, 8], dtype="float32")
v1 = relay.nn.conv3d(x, z, channels=8, kernel_size=[1, 1, 1], data_layout="NDHWC", kernel_layout="DHWIO")
v2 = relay.nn.avg_pool2d(v1, layout="NCHW8c")
out = relay.add(v2, y)
mod = tvm.IRModule.from_expr(relay.Function([x, y, z], out))
args = [inputs[param.name_hint] for param in mod["main"].params]


def run(executor):
    with tvm.transform.PassContext(opt_level=3):
        function = relay.create_executor(executor, mod, tvm.device("llvm"), "llvm").evaluate()
        return function(*args)


for executor in ["graph", "vm"]:
    run(executor)
