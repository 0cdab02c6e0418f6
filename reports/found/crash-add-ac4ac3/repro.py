import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
x = relay.var("x", shape=[relay.Any()], dtype="float32")
y = relay.var("y", shape=[], dtype="float32")
v1 = x
out = relay.add(y, v1)
mod = tvm.IRModule.from_expr(relay.Function([x, y], out))
inputs = {"x": np.array([1.0], "float32"), "y": np.array(1.0, "float32")}
with tvm.transform.PassContext(opt_level=1):
    function = relay.create_executor("vm", mod, target="llvm").evaluate()
    function(**inputs)
