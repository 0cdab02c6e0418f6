import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
x = relay.var("x", shape=[1], dtype="int8")
v1 = relay.cast(x, dtype="uint8")
out = relay.cast(v1, dtype="float32")
mod = tvm.IRModule.from_expr(relay.Function([x], out))
inputs = {"x": np.array([-1], "int8")}
with tvm.transform.PassContext(opt_level=3):
    function = relay.create_executor("debug", mod, target="llvm").evaluate()
    right = function(**inputs).numpy()
    function = relay.create_executor("graph", mod, target="llvm").evaluate()
    actual = function(**inputs).numpy()
expected = np.array([255.0], "float32")
np.testing.assert_array_equal(right, expected)  # This passes.
np.testing.assert_array_equal(actual, expected)
