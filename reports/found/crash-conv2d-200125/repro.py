import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
x = relay.var("x", shape=[relay.Any()], dtype="int32")
y = relay.var("y", shape=[1, 1, 1, 1], dtype="float32")
z = relay.var("z", shape=[1, 1, 1, 1], dtype="float32")
v1 = x
v2 = relay.take(y, v1, axis=0)
out = relay.nn.conv2d(v2, z, channels=1, kernel_size=[1, 1], padding=[1, 0, 0, 0])
mod = tvm.IRModule.from_expr(relay.Function([x, y, z], out))
inputs = {"x": np.array([1], "int32"), "y": np.array([[[[1.0]]]], "float32"),
          "z": np.array([[[[1.0]]]], "float32")}
with tvm.transform.PassContext(opt_level=3):
    function = relay.create_executor("vm", mod, target="llvm").evaluate()
    function(**inputs)
