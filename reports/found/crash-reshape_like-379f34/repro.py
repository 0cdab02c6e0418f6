import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
x = relay.var("x", shape=[1, 1, 1, 1, 3], dtype="float32")
y = relay.var("y", shape=[3], dtype="float32")
v1 = relay.nn.max_pool2d(x, layout="NCHW3c")
v2 = relay.sum(v1, axis=[1])
out = relay.reshape_like(v2, y)
mod = tvm.IRModule.from_expr(relay.Function([x, y], out))
inputs = {"x": np.array([[[[[1.0, 2.0, 3.0]]]]], "float32"),
          "y": np.array([1.0, 2.0, 3.0], "float32")}
with tvm.transform.PassContext(opt_level=3):
    function = relay.create_executor("graph", mod, target="llvm").evaluate()
    function(**inputs)
