import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
x = relay.var("x", shape=[1, 1, 1, 1], dtype="float32")
y = relay.var("y", shape=[2, 1, 1, 1], dtype="float32")
z = relay.var("z", shape=[1, 1, 1, 1], dtype="float32")
x4 = relay.var("x4", shape=[2, 1, 1, 1], dtype="float32")
v1 = relay.nn.conv2d(x, y, kernel_size=[1, 1], channels=2)
v2 = relay.nn.conv2d(x, z, kernel_size=[1, 1], channels=1)
out = relay.nn.conv2d(x, x4, kernel_size=[1, 1], channels=2)
mod = tvm.IRModule.from_expr(relay.Function([x, y, z, x4], relay.Tuple([v1, v2, out])))
inputs = {"x": np.array([[[[1.0]]]], "float32"), "y": np.array([[[[1.0]]], [[[2.0]]]], "float32"),
          "z": np.array([[[[1.0]]]], "float32"), "x4": np.array([[[[1.0]]], [[[2.0]]]], "float32")}
with tvm.transform.PassContext(opt_level=4, disabled_pass=["FastMath"]):
    function = relay.create_executor("graph", mod, target="llvm").evaluate()
    function(**inputs)
