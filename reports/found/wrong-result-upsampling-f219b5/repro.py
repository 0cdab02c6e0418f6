import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
x = relay.var("x", shape=[1, 1, 1, 1], dtype="int32")
out = relay.nn.upsampling(x)
mod = tvm.IRModule.from_expr(relay.Function([x], out))
inputs = {"x": np.array([[[[1073741831]]]], "int32")}
with tvm.transform.PassContext(opt_level=3):
    function = relay.create_executor("graph", mod, target="llvm").evaluate()
    actual = function(**inputs).numpy()
expected = np.array([[[[1073741831]]]], "int32")
np.testing.assert_array_equal(actual, expected)
