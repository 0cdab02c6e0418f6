# debug, vm: crash in gather after dynamic (int32, float32): Assert fail: shape_p0[0] == shape_p1[0], data and indices size at non-gather...
import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
inputs = {
    "x": np.array([1], "int32"),
    "y": np.array([1.0, 2.0], "float32"),
}
x = relay.var("x", shape=[relay.Any()], dtype="int32")
y = relay.var("y", shape=[2], dtype="float32")
v1 = x
out = relay.gather(y, indices=v1, axis=-1)
mod = tvm.IRModule.from_expr(relay.Function([x, y], out))
args = [inputs[param.name_hint] for param in mod["main"].params]


def run(executor):
    with tvm.transform.PassContext(opt_level=3):
        function = relay.create_executor(executor, mod, tvm.device("llvm"), "llvm").evaluate()
        return function(*args)


for executor in ["debug", "vm"]:
    run(executor)
