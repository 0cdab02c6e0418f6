import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
x = relay.var("x", shape=[1, 2, 1, 1], dtype="int8")
y = relay.var("y", shape=[1, 2, 1, 1], dtype="uint8")
out = relay.qnn.conv2d(y, x, input_scale=relay.const(0.03, "float32"),
                       input_zero_point=relay.const(0, "int32"),
                       kernel_scale=relay.const(0.1, "float32"),
                       kernel_zero_point=relay.const(0, "int32"), channels=1, kernel_size=[1, 1])
mod = tvm.IRModule.from_expr(relay.Function([x, y], out))
inputs = {"x": np.array([[[[-89]], [[-97]]]], "int8"), "y": np.array([[[[253]], [[253]]]], "uint8")}
with tvm.transform.PassContext(opt_level=3):
    function = relay.create_executor("graph", mod, target="llvm -mcpu=znver3").evaluate()
    actual = function(**inputs).numpy()
expected = np.array([[[[-47058]]]], "int32")
np.testing.assert_array_equal(actual, expected)
