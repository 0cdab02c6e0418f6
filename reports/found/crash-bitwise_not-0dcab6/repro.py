import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
x = relay.var("x", shape=[relay.Any()], dtype="int32")
v1 = x
out = relay.bitwise_not(v1)
mod = tvm.IRModule.from_expr(relay.Function([x], out))
inputs = {"x": np.array([1], "int32")}
with tvm.transform.PassContext(opt_level=3):
    function = relay.create_executor("vm", mod, target="llvm").evaluate()
    function(**inputs)
