import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
x = relay.var("x", shape=[1, 1, 1, 1], dtype="float32")
y = relay.var("y", shape=[1, 1, 1, 1], dtype="float32")
z = relay.var("z", shape=[1, 1, 1, 1], dtype="float32")
x4 = relay.var("x4", shape=[1, 1, 1, 1], dtype="float32")
v1 = relay.nn.conv2d(x, z, channels=1, kernel_size=[1, 1])
v2_p0 = relay.var("v2_p0", relay.TensorType(shape=[1, 1, 1, 1], dtype="float32"))
v2 = relay.Let(v2_p0, v1, y)
out = relay.nn.conv2d(v2, x4, channels=1, kernel_size=[1, 1])
mod = tvm.IRModule.from_expr(relay.Function([x, y, z, x4], out))
inputs = {"x": np.array([[[[1.0]]]], "float32"), "y": np.array([[[[1.0]]]], "float32"),
          "z": np.array([[[[1.0]]]], "float32"), "x4": np.array([[[[1.0]]]], "float32")}
with tvm.transform.PassContext(opt_level=3):
    function = relay.create_executor("graph", mod, target="llvm").evaluate()
    function(**inputs)
