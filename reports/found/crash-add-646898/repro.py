import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
x = relay.var("x", shape=[1, 1], dtype="float32")
y = relay.var("y", shape=[1, 1], dtype="float32")
v1 = relay.nn.dense(x, y)
v2 = relay.sum(v1, axis=[-1], keepdims=True)
v3 = relay.sum(v1, axis=[-1], keepdims=True)
out = relay.add(v2, v3)
mod = tvm.IRModule.from_expr(relay.Function([x, y], out))
inputs = {"x": np.array([[1.0]], "float32"), "y": np.array([[1.0]], "float32")}
with tvm.transform.PassContext(opt_level=3):
    function = relay.create_executor("graph", mod, target="llvm").evaluate()
    function(**inputs)
