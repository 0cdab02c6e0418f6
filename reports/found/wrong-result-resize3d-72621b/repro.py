# debug, graph, vm: wrong result in image.resize3d (int64)
import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
inputs = {"x": np.array([[[[[4294967256]]]]], "int64")}
x = relay.var("x", shape=[1, 1, 1, 1, 1], dtype="int64")
out = relay.image.resize3d(x, size=[1, 1, 1], method="nearest_neighbor", rounding_method="round_prefer_ceil")
mod = tvm.IRModule.from_expr(relay.Function([x], out))
args = [inputs[param.name_hint] for param in mod["main"].params]


def run(executor):
    with tvm.transform.PassContext(opt_level=3):
        function = relay.create_executor(executor, mod, tvm.device("llvm"), "llvm").evaluate()
        return function(*args)


expected = np.array([[[[[4294967256]]]]], "int64")
for executor in ["debug", "graph", "vm"]:
    actual = run(executor).numpy()
    np.testing.assert_array_equal(actual, expected, err_msg=executor)
