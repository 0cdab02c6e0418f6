import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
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
inputs = {"x": np.array([[[[1.0]]]], "float32"),
          "y": np.arange(1, 10, dtype="float32").reshape(1, 1, 3, 3),
          "z": np.arange(1, 28, dtype="float32").reshape(3, 1, 3, 3),
          "x4": np.array([1.0, 2.0, 3.0], "float32"),
          "x5": np.arange(1, 10, dtype="float32").reshape(1, 1, 3, 3)}
with tvm.transform.PassContext(opt_level=4, disabled_pass=["FastMath"]):
    function = relay.create_executor("graph", mod, target="llvm").evaluate()
    function(**inputs)
