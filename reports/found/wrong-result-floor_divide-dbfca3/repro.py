# graph, vm: wrong result in floor_divide after add (int32)
import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
inputs = {"x": np.array([1, 2], "int32")}
x = relay.var("x", shape=[2], dtype="int32")
c = relay.const(np.array(2, "int32"), "int32")
c2 = relay.const(np.array(4, "int32"), "int32")
v1 = relay.add(x, c)
out = relay.floor_divide(v1, c2)
mod = tvm.IRModule.from_expr(relay.Function([x], out))
args = [inputs[param.name_hint] for param in mod["main"].params]


def run(executor):
    with tvm.transform.PassContext(opt_level=3):
        function = relay.create_executor(executor, mod, tvm.device("llvm"), "llvm").evaluate()
        return function(*args)


expected = np.array([0, 1], "int32")
for executor in ["graph", "vm"]:
    actual = run(executor).numpy()
    np.testing.assert_array_equal(actual, expected, err_msg=executor)
