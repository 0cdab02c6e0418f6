# debug, vm: crash in nn.conv2d after take, dynamic (int32, float32): Assert fail: T.Cast("int32", intrp_fused_nn_conv2d_output_unpack_shape[2]) ==...
import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
inputs = {
    "x": np.array([1], "int32"),
    "y": np.array([[[[1.0]]]], "float32"),
    "z": np.array([[[[1.0]]]], "float32"),
}
x = relay.var("x", shape=[relay.Any()], dtype="int32")
y = relay.var("y", shape=[1, 1, 1, 1], dtype="float32")
z = relay.var("z", shape=[1, 1, 1, 1], dtype="float32")
v1 = x
v2 = relay.take(y, v1, axis=0)
out = relay.nn.conv2d(v2, z, channels=1, kernel_size=[1, 1], padding=[1, 0, 0, 0])
mod = tvm.IRModule.from_expr(relay.Function([x, y, z], out))
args = [inputs[param.name_hint] for param in mod["main"].params]


def run(executor):
    with tvm.transform.PassContext(opt_level=3):
        function = relay.create_executor(executor, mod, tvm.device("llvm"), "llvm").evaluate()
        return function(*args)


for executor in ["debug", "vm"]:
    run(executor)
