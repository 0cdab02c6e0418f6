import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
x = relay.var("x", shape=[1, 1, 1, 1], dtype="uint64")
out = relay.image.resize2d(x, size=[1, 1], method="nearest_neighbor",
                           rounding_method="round_prefer_floor")
mod = tvm.IRModule.from_expr(relay.Function([x], out))
inputs = {"x": np.array([[[[18446744073709551614]]]], "uint64")}
with tvm.transform.PassContext(opt_level=3):
    function = relay.create_executor("graph", mod, target="llvm").evaluate()
    actual = function(**inputs).numpy()
expected = np.array([[[[18446744073709551614]]]], "uint64")
np.testing.assert_array_equal(actual, expected)
