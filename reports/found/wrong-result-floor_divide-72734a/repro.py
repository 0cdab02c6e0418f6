import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
x = relay.var("x", shape=[1], dtype="int32")
c = relay.const(np.array(-3, "int32"), "int32")
c2 = relay.const(np.array(5, "int32"), "int32")
v1 = relay.subtract(x, c)
out = relay.floor_divide(v1, c2)
mod = tvm.IRModule.from_expr(relay.Function([x], out))
inputs = {"x": np.array([1], "int32")}
with tvm.transform.PassContext(opt_level=3):
    function = relay.create_executor("debug", mod, target="llvm").evaluate()
    right = function(**inputs).numpy()
    function = relay.create_executor("graph", mod, target="llvm").evaluate()
    actual = function(**inputs).numpy()
expected = np.array([0], "int32")
np.testing.assert_array_equal(right, expected)  # This passes.
np.testing.assert_array_equal(actual, expected)
