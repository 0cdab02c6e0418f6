# graph, vm: wrong result in nn.instance_norm after nn.conv2d (float32)
import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
inputs = {
    "x": np.array([1.0, 2.0, 3.0], "float32"),
    "y": np.array([[[[1.0, 2.0, 3.0]]]], "float32"),
    "z": np.array([[[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0], [7.0, 8.0, 9.0]]], [[[10.0, 11.0, 12.0], [13.0, 14.0, 15.0], [16.0, 17.0, 18.0]]]], "float32"),
    "x4": np.array([1.0, 2.0, 3.0], "float32"),
}
x = relay.var("x", shape=[3], dtype="float32")
y = relay.var("y", shape=[1, 1, 1, 3], dtype="float32")
z = relay.var("z", shape=[2, 1, 3, 3], dtype="float32")
x4 = relay.var("x4", shape=[3], dtype="float32")
v1 = relay.nn.conv2d(y, z, kernel_size=[3, 3], padding=[1, 1], channels=2)
out = relay.nn.instance_norm(v1, x, x4, axis=-1)
mod = tvm.IRModule.from_expr(relay.Function([x, y, z, x4], out))
args = [inputs[param.name_hint] for param in mod["main"].params]


def run(executor):
    with tvm.transform.PassContext(opt_level=3):
        function = relay.create_executor(executor, mod, tvm.device("llvm"), "llvm").evaluate()
        return function(*args)


expected = np.array([[[[2.7434842e-08, 1.3717421e-08, 2.9629629e-08]], [[2.0, 4.0, 6.0]]]], "float32")
for executor in ["debug", "graph", "vm"]:
    actual = run(executor).numpy()
    np.testing.assert_allclose(actual, expected, rtol=0, atol=1.7e-05, err_msg=executor)
