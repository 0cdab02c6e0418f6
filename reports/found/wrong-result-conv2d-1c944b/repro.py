# graph, vm: wrong result in qnn.conv2d (int8, uint8)
import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
inputs = {
    "x": np.array([[[[-89]], [[-97]]]], "int8"),
    "y": np.array([[[[253]], [[253]]]], "uint8"),
}
x = relay.var("x", shape=[1, 2, 1, 1], dtype="int8")
y = relay.var("y", shape=[1, 2, 1, 1], dtype="uint8")
out = relay.qnn.conv2d(y, x, input_scale=relay.const(0.031, "float32"), input_zero_point=relay.const(0, "int32"), kernel_scale=relay.const(0.11, "float32"), kernel_zero_point=relay.const(0, "int32"), channels=1, kernel_size=[1, 1])
mod = tvm.IRModule.from_expr(relay.Function([x, y], out))
args = [inputs[param.name_hint] for param in mod["main"].params]


def run(executor):
    with tvm.transform.PassContext(opt_level=3):
        function = relay.create_executor(executor, mod, tvm.device("llvm -mcpu=znver3"), "llvm -mcpu=znver3").evaluate()
        return function(*args)


expected = np.array([[[[-47058]]]], "int32")
for executor in ["graph", "vm"]:
    actual = run(executor).numpy()
    np.testing.assert_array_equal(actual, expected, err_msg=executor)
