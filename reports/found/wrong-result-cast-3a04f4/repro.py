import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
x = relay.var("x", shape=[1], dtype="float32")
v1 = relay.clip(x, a_min=0.0, a_max=300.0)
v2 = relay.cast(v1, dtype="int32")
out = relay.cast(v2, dtype="float32")
mod = tvm.IRModule.from_expr(relay.Function([x], out))
inputs = {"x": np.array([3.5], "float32")}
with tvm.transform.PassContext(opt_level=3):
    function = relay.create_executor("debug", mod, target="llvm").evaluate()
    right = function(**inputs).numpy()
    function = relay.create_executor("graph", mod, target="llvm").evaluate()
    actual = function(**inputs).numpy()
expected = np.array([3.0], "float32")
np.testing.assert_array_equal(right, expected)  # This passes.
np.testing.assert_array_equal(actual, expected)
