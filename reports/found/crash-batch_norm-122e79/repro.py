import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
x = relay.var("x", shape=[1, 1, 1, 1], dtype="float64")
y = relay.var("y", shape=[1, 1, 1, 1], dtype="float64")
z = relay.var("z", shape=[1], dtype="float32")
x4 = relay.var("x4", shape=[1], dtype="float32")
x5 = relay.var("x5", shape=[1], dtype="float32")
x6 = relay.var("x6", shape=[1], dtype="float32")
v1 = relay.nn.conv2d(y, x, channels=1, kernel_size=[1, 1], out_dtype="float32")
out = relay.nn.batch_norm(v1, x5, x6, z, x4)[0]
mod = tvm.IRModule.from_expr(relay.Function([x, y, z, x4, x5, x6], out))
inputs = {"x": np.array([[[[1.0]]]], "float64"), "y": np.array([[[[1.0]]]], "float64"),
          "z": np.array([1.0], "float32"), "x4": np.array([1.0], "float32"),
          "x5": np.array([1.0], "float32"), "x6": np.array([1.0], "float32")}
with tvm.transform.PassContext(opt_level=3):
    function = relay.create_executor("graph", mod, target="llvm").evaluate()
    function(**inputs)
