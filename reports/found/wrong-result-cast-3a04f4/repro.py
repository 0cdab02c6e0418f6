# graph, vm: wrong result in cast after cast, clip (float32)
import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
inputs = {"x": np.array([3.5], "float32")}
x = relay.var("x", shape=[1], dtype="float32")
v1 = relay.clip(x, a_min=0.0, a_max=255.0)
v2 = relay.cast(v1, dtype="int32")
out = relay.cast(v2, dtype="float32")
mod = tvm.IRModule.from_expr(relay.Function([x], out))
args = [inputs[param.name_hint] for param in mod["main"].params]


def run(executor):
    with tvm.transform.PassContext(opt_level=3):
        function = relay.create_executor(executor, mod, tvm.device("llvm"), "llvm").evaluate()
        return function(*args)


expected = np.array([3.0], "float32")
for executor in ["debug", "graph", "vm"]:
    actual = run(executor).numpy()
    np.testing.assert_array_equal(actual, expected, err_msg=executor)
