# debug, vm: crash in nn.conv2d after dynamic (float32): Assert fail: T.Cast("int32", intrp_fused_nn_conv2d_output_unpack_shape[2]) ==...
import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
inputs = {
    "x": np.array([[[[1.0]]]], "float32"),
    "y": np.array([[[[1.0]]]], "float32"),
}
x = relay.var("x", shape=[relay.Any(), 1, 1, 1], dtype="float32")
y = relay.var("y", shape=[1, 1, 1, 1], dtype="float32")
v1 = x
out = relay.nn.conv2d(v1, y, channels=1, kernel_size=[1, 1], padding=[0, 0, 1, 0])
mod = tvm.IRModule.from_expr(relay.Function([x, y], out))
args = [inputs[param.name_hint] for param in mod["main"].params]


def run(executor):
    with tvm.transform.PassContext(opt_level=3):
        function = relay.create_executor(executor, mod, tvm.device("llvm"), "llvm").evaluate()
        return function(*args)


for executor in ["debug", "vm"]:
    run(executor)
