# graph, vm: wrong result in less after subtract, subtract (int32)
import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
inputs = {
    "x": np.array([-2147483647], "int32"),
    "y": np.array([-7], "int32"),
    "z": np.array([-7], "int32"),
}
x = relay.var("x", shape=[1], dtype="int32")
y = relay.var("y", shape=[1], dtype="int32")
z = relay.var("z", shape=[1], dtype="int32")
c = relay.const(np.array(1, "int32"), "int32")
v1 = relay.subtract(z, x)
v2 = relay.subtract(y, v1)
out = relay.less(v2, c)
mod = tvm.IRModule.from_expr(relay.Function([x, y, z], out))
args = [inputs[param.name_hint] for param in mod["main"].params]


def run(executor):
    with tvm.transform.PassContext(opt_level=3):
        function = relay.create_executor(executor, mod, tvm.device("llvm"), "llvm").evaluate()
        return function(*args)


expected = np.array([True], "bool")
for executor in ["debug", "graph", "vm"]:
    actual = run(executor).numpy()
    np.testing.assert_array_equal(actual, expected, err_msg=executor)
