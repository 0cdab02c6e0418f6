# graph, vm: wrong result in nn.dense after nn.batch_norm (float32)
import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
inputs = {
    "x": np.array([[1.0]], "float32"),
    "y": np.array([1.0], "float32"),
    "z": np.array([0.0], "float32"),
    "x4": np.array([1.0], "float32"),
    "x5": np.array([[1.0]], "float32"),
}
x = relay.var("x", shape=[1, 1], dtype="float32")
y = relay.var("y", shape=[1], dtype="float32")
z = relay.var("z", shape=[1], dtype="float32")
x4 = relay.var("x4", shape=[1], dtype="float32")
x5 = relay.var("x5", shape=[1, 1], dtype="float32")
v1 = relay.nn.batch_norm(x, z, z, x4, y)[0]
out = relay.nn.dense(v1, x5)
mod = tvm.IRModule.from_expr(relay.Function([x, y, z, x4, x5], out))
args = [inputs[param.name_hint] for param in mod["main"].params]


def run(executor):
    with tvm.transform.PassContext(opt_level=3):
        function = relay.create_executor(executor, mod, tvm.device("llvm"), "llvm").evaluate()
        return function(*args)


expected = np.array([[0.0]], "float32")
for executor in ["debug", "graph", "vm"]:
    actual = run(executor).numpy()
    np.testing.assert_allclose(actual, expected, rtol=0, atol=9.1e-38, err_msg=executor)
