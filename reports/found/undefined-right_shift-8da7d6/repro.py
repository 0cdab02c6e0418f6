import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
x = relay.var("x", shape=[1], dtype="int32")
c = relay.const(np.array(-1, "int32"), "int32")
out = relay.right_shift(x, c)
mod = tvm.IRModule.from_expr(relay.Function([x], out))
inputs = {"x": np.array([1], "int32")}
with tvm.transform.PassContext(opt_level=3):
    function = relay.create_executor("debug", mod, target="llvm").evaluate()
    function(**inputs)
    function = relay.create_executor("graph", mod, target="llvm").evaluate()
    function(**inputs)
