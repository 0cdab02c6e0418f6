# graph, vm: wrong result in greater_equal after negative (int32)
import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
inputs = {
    "x": np.array([-2147483648], "int32"),
    "y": np.array([-1], "int32"),
}
x = relay.var("x", shape=[1], dtype="int32")
y = relay.var("y", shape=[1], dtype="int32")
v1 = relay.negative(y)
out = relay.greater_equal(x, v1)
mod = tvm.IRModule.from_expr(relay.Function([x, y], out))
args = [inputs[param.name_hint] for param in mod["main"].params]


def run(executor):
    with tvm.transform.PassContext(opt_level=3):
        function = relay.create_executor(executor, mod, tvm.device("llvm"), "llvm").evaluate()
        return function(*args)


expected = np.array([False], "bool")
for executor in ["debug", "graph", "vm"]:
    actual = run(executor).numpy()
    np.testing.assert_array_equal(actual, expected, err_msg=executor)
