import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
x = relay.var("x", shape=[2, relay.Any()], dtype="float32")
v1 = x
v2 = relay.cumsum(v1)
out = relay.negative(v2)
mod = tvm.IRModule.from_expr(relay.Function([x], out))
inputs = {"x": np.array([[1.0], [2.0]], "float32")}
with tvm.transform.PassContext(opt_level=3):
    function = relay.create_executor("vm", mod, target="llvm").evaluate()
    function(**inputs)
