# graph, vm: wrong result in add after maximum, add (int64)
import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
inputs = {
    "x": np.array([-9223372036854775807], "int64"),
    "y": np.array([1], "int64"),
}
x = relay.var("x", shape=[1], dtype="int64")
y = relay.var("y", shape=[1], dtype="int64")
c = relay.const(np.array(2, "int64"), "int64")
c2 = relay.const(np.array(-2, "int64"), "int64")
v1 = relay.add(y, c)
v2 = relay.maximum(v1, x)
out = relay.add(v2, c2)
mod = tvm.IRModule.from_expr(relay.Function([x, y], out))
args = [inputs[param.name_hint] for param in mod["main"].params]


def run(executor):
    with tvm.transform.PassContext(opt_level=3):
        function = relay.create_executor(executor, mod, tvm.device("llvm"), "llvm").evaluate()
        return function(*args)


expected = np.array([1], "int64")
for executor in ["debug", "graph", "vm"]:
    actual = run(executor).numpy()
    np.testing.assert_array_equal(actual, expected, err_msg=executor)
