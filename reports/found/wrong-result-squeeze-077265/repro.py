import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
x = relay.var("x", shape=[1, 2], dtype="float32")
y = relay.var("y", shape=[1], dtype="int32")
out = relay.squeeze(x, axis=y)
mod = tvm.IRModule.from_expr(relay.Function([x, y], out))
inputs = {"x": np.array([[1.0, 2.0]], "float32"), "y": np.array([-2], "int32")}
with tvm.transform.PassContext(opt_level=3):
    function = relay.create_executor("vm", mod, target="llvm").evaluate()
    actual = function(**inputs).numpy()
assert actual.shape == (2,), actual.shape
