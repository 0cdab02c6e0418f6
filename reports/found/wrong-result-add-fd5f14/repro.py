import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
x = relay.var("x", shape=[1], dtype="int64")
y = relay.var("y", shape=[1], dtype="int64")
c = relay.const(np.array(2, "int64"), "int64")
c2 = relay.const(np.array(-2, "int64"), "int64")
v1 = relay.add(y, c)
v2 = relay.maximum(v1, x)
out = relay.add(v2, c2)
mod = tvm.IRModule.from_expr(relay.Function([x, y], out))
inputs = {"x": np.array([-9223372036854775807], "int64"), "y": np.array([1], "int64")}
with tvm.transform.PassContext(opt_level=3):
    function = relay.create_executor("debug", mod, target="llvm").evaluate()
    right = function(**inputs).numpy()
    function = relay.create_executor("graph", mod, target="llvm").evaluate()
    actual = function(**inputs).numpy()
expected = np.array([1], "int64")
np.testing.assert_array_equal(right, expected)  # This passes.
np.testing.assert_array_equal(actual, expected)
