# debug, vm: wrong shape in dyn.squeeze (float32, int32)
import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
inputs = {
    "x": np.array([[1.0, 2.0]], "float32"),
    "y": np.array([-2], "int32"),
}
x = relay.var("x", shape=[1, 2], dtype="float32")
y = relay.var("y", shape=[1], dtype="int32")
out = relay.squeeze(x, axis=y)
mod = tvm.IRModule.from_expr(relay.Function([x, y], out))
args = [inputs[param.name_hint] for param in mod["main"].params]


def run(executor):
    with tvm.transform.PassContext(opt_level=3):
        function = relay.create_executor(executor, mod, tvm.device("llvm"), "llvm").evaluate()
        return function(*args)


expected = np.array([1.0, 2.0], "float32")
for executor in ["debug", "vm"]:
    actual = run(executor).numpy()
    assert actual.shape == expected.shape, (executor, actual.shape)
