# debug, graph, vm: wrong result in image.resize2d (uint64)
import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
inputs = {"x": np.array([[[[18446744073709551614]]]], "uint64")}
x = relay.var("x", shape=[1, 1, 1, 1], dtype="uint64")
out = relay.image.resize2d(x, size=[1, 1], method="nearest_neighbor", rounding_method="round_prefer_floor")
mod = tvm.IRModule.from_expr(relay.Function([x], out))
args = [inputs[param.name_hint] for param in mod["main"].params]


def run(executor):
    with tvm.transform.PassContext(opt_level=3):
        function = relay.create_executor(executor, mod, tvm.device("llvm"), "llvm").evaluate()
        return function(*args)


expected = np.array([[[[18446744073709551614]]]], "uint64")
for executor in ["debug", "graph", "vm"]:
    actual = run(executor).numpy()
    np.testing.assert_array_equal(actual, expected, err_msg=executor)
