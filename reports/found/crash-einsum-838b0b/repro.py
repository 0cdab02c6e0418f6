import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
x = relay.var("x", shape=[1, 1, 1, 1], dtype="float32")
y = relay.var("y", shape=[3, 1, 1, 1], dtype="float32")
z = relay.var("z", shape=[3, 1, 1, 1], dtype="float32")
x4 = relay.var("x4", shape=[3, 1, 1, 1], dtype="float32")
x5 = relay.var("x5", shape=[3, 1, 1], dtype="float32")
x6 = relay.var("x6", shape=[1], dtype="float32")
v1 = relay.nn.conv2d(x, y, kernel_size=[1, 1], channels=3)
v2 = relay.nn.conv2d(x, z, kernel_size=[1, 1], channels=3)
v3 = relay.nn.conv2d(x, x4, kernel_size=[1, 1], channels=3)
out = relay.einsum([v2, x5, x6], equation="abcd,bcd,z->z")
mod = tvm.IRModule.from_expr(relay.Function([x, y, z, x4, x5, x6], relay.Tuple([v1, out, v3])))
inputs = {"x": np.array([[[[1.0]]]], "float32"),
          "y": np.array([[[[1.0]]], [[[2.0]]], [[[3.0]]]], "float32"),
          "z": np.array([[[[1.0]]], [[[2.0]]], [[[3.0]]]], "float32"),
          "x4": np.array([[[[1.0]]], [[[2.0]]], [[[3.0]]]], "float32"),
          "x5": np.array([[[1.0]], [[2.0]], [[3.0]]], "float32"), "x6": np.array([1.0], "float32")}
with tvm.transform.PassContext(opt_level=4, disabled_pass=["FastMath"]):
    function = relay.create_executor("graph", mod, target="llvm").evaluate()
    function(**inputs)
