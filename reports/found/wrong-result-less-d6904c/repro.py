import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
x = relay.var("x", shape=[1], dtype="int32")
y = relay.var("y", shape=[1], dtype="int32")
v1 = relay.negative(x)
out = relay.less(y, v1)
mod = tvm.IRModule.from_expr(relay.Function([x, y], out))
inputs = {"x": np.array([2147483646], "int32"), "y": np.array([4], "int32")}
with tvm.transform.PassContext(opt_level=3):
    function = relay.create_executor("debug", mod, target="llvm").evaluate()
    right = function(**inputs).numpy()
    function = relay.create_executor("graph", mod, target="llvm").evaluate()
    actual = function(**inputs).numpy()
expected = np.array([False], "bool")
np.testing.assert_array_equal(right, expected)  # This passes.
np.testing.assert_array_equal(actual, expected)
