import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
x = relay.var("x", shape=[relay.Any(), 1], dtype="float32")
y = relay.var("y", shape=[1], dtype="int32")
v1 = x
out = relay.take(v1, y, axis=1, batch_dims=1)
mod = tvm.IRModule.from_expr(relay.Function([x, y], out))
inputs = {"x": np.array([[1.0]], "float32"), "y": np.array([1], "int32")}
with tvm.transform.PassContext(opt_level=3):
    function = relay.create_executor("vm", mod, target="llvm").evaluate()
    function(**inputs)
