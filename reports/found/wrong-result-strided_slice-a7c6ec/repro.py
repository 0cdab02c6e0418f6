# debug, vm: wrong shape in strided_slice after dynamic (float32)
import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
inputs = {"x": np.array([1.0], "float32")}
x = relay.var("x", shape=[relay.Any()], dtype="float32")
v1 = x
out = relay.strided_slice(v1, begin=[-3], end=[1])
mod = tvm.IRModule.from_expr(relay.Function([x], out))
args = [inputs[param.name_hint] for param in mod["main"].params]


def run(executor):
    with tvm.transform.PassContext(opt_level=3):
        function = relay.create_executor(executor, mod, tvm.device("llvm"), "llvm").evaluate()
        return function(*args)


expected = np.array([1.0], "float32")
for executor in ["debug", "vm"]:
    actual = run(executor).numpy()
    assert actual.shape == expected.shape, (executor, actual.shape)
