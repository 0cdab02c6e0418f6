import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
x = relay.var("x", shape=[1, 1], dtype="float32")
y = relay.var("y", shape=[1], dtype="float32")
z = relay.var("z", shape=[1], dtype="float32")
x4 = relay.var("x4", shape=[1], dtype="float32")
x5 = relay.var("x5", shape=[1, 1], dtype="float32")
v1 = relay.nn.batch_norm(x, z, z, x4, y)[0]
out = relay.nn.dense(v1, x5)
mod = tvm.IRModule.from_expr(relay.Function([x, y, z, x4, x5], out))
inputs = {"x": np.array([[1.0]], "float32"), "y": np.array([1.0], "float32"),
          "z": np.array([0.0], "float32"), "x4": np.array([1.0], "float32"),
          "x5": np.array([[1.0]], "float32")}
with tvm.transform.PassContext(opt_level=3):
    function = relay.create_executor("debug", mod, target="llvm").evaluate()
    right = function(**inputs).numpy()
    function = relay.create_executor("graph", mod, target="llvm").evaluate()
    actual = function(**inputs).numpy()
expected = np.array([[0.0]], "float32")
np.testing.assert_allclose(right, expected, rtol=0, atol=1e-37)  # This passes.
np.testing.assert_allclose(actual, expected, rtol=0, atol=1e-37)
