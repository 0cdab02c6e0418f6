import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
x = relay.var("x", shape=[1, 1, 1, 1], dtype="float32")
y = relay.var("y", shape=[2, 1, 1, 1], dtype="float32")
v1 = relay.nn.conv2d(x, y, kernel_size=[1, 1], channels=2)
out = relay.sum(v1, axis=[0], keepdims=True, exclude=True)
mod = tvm.IRModule.from_expr(relay.Function([x, y], out))
inputs = {"x": np.array([[[[1.0]]]], "float32"), "y": np.array([[[[1.0]]], [[[2.0]]]], "float32")}
with tvm.transform.PassContext(opt_level=3):
    function = relay.create_executor("graph", mod, target="llvm").evaluate()
    function(**inputs)
