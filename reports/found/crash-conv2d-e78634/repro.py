# graph, vm: crash in nn.conv2d after nn.bias_add, nn.conv2d, nn.conv2d (float32): Incompatible broadcast type TensorType([1, 4, 1, 1, 1], float32) and TensorTy...
import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
inputs = {
    "x": np.array([[[[1.0]]]], "float32"),
    "y": np.array([[[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0], [7.0, 8.0, 9.0]]]], "float32"),
    "z": np.array([[[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0], [7.0, 8.0, 9.0]]], [[[10.0, 11.0, 12.0], [13.0, 14.0, 15.0], [16.0, 17.0, 18.0]]], [[[19.0, 20.0, 21.0], [22.0, 23.0, 24.0], [25.0, 26.0, 27.0]]]], "float32"),
    "x4": np.array([1.0, 2.0, 3.0], "float32"),
    "x5": np.array([[[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0], [7.0, 8.0, 9.0]]]], "float32"),
}
x = relay.var("x", shape=[1, 1, 1, 1], dtype="float32")
y = relay.var("y", shape=[1, 1, 3, 3], dtype="float32")
z = relay.var("z", shape=[3, 1, 3, 3], dtype="float32")
x4 = relay.var("x4", shape=[3], dtype="float32")
x5 = relay.var("x5", shape=[1, 1, 3, 3], dtype="float32")
v1 = relay.nn.conv2d(x, y, kernel_size=[3, 3], padding=[1, 1], channels=1)
v2 = relay.nn.conv2d(x, z, kernel_size=[3, 3], padding=[1, 1], channels=3)
v3 = relay.nn.bias_add(v2, x4)
out = relay.nn.conv2d(x, x5, kernel_size=[3, 3], padding=[1, 1], channels=1)
mod = tvm.IRModule.from_expr(relay.Function([x, y, z, x4, x5], relay.Tuple([v1, v3, out])))
args = [inputs[param.name_hint] for param in mod["main"].params]


def run(executor):
    with tvm.transform.PassContext(opt_level=4, disabled_pass=["FastMath"]):
        function = relay.create_executor(executor, mod, tvm.device("llvm"), "llvm").evaluate()
        return function(*args)


for executor in ["graph", "vm"]:
    run(executor)
