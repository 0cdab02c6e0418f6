import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
x = relay.var("x", shape=[3], dtype="float32")
y = relay.var("y", shape=[1, 1, 1, 3], dtype="float32")
z = relay.var("z", shape=[2, 1, 3, 3], dtype="float32")
x4 = relay.var("x4", shape=[3], dtype="float32")
v1 = relay.nn.conv2d(y, z, kernel_size=[3, 3], padding=[1, 1], channels=2)
out = relay.nn.instance_norm(v1, x, x4, axis=-1)
mod = tvm.IRModule.from_expr(relay.Function([x, y, z, x4], out))
inputs = {"x": np.array([1.0, 2.0, 3.0], "float32"),
          "y": np.array([[[[1.0, 2.0, 3.0]]]], "float32"),
          "z": np.arange(1, 19, dtype="float32").reshape(2, 1, 3, 3),
          "x4": np.array([1.0, 2.0, 3.0], "float32")}
with tvm.transform.PassContext(opt_level=3):
    function = relay.create_executor("debug", mod, target="llvm").evaluate()
    right = function(**inputs).numpy()
    function = relay.create_executor("graph", mod, target="llvm").evaluate()
    actual = function(**inputs).numpy()
expected = np.array([[[[0.0, 0.0, 0.0]], [[2.0, 4.0, 6.0]]]], "float32")
np.testing.assert_allclose(right, expected, rtol=0, atol=2e-05)  # This passes.
np.testing.assert_allclose(actual, expected, rtol=0, atol=2e-05)
