# debug, vm: crash in take after dynamic (float32, int32): a.shape[0] should be equal to indices.shape[0]
import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
inputs = {
    "x": np.array([[1.0]], "float32"),
    "y": np.array([1], "int32"),
}
x = relay.var("x", shape=[relay.Any(), 1], dtype="float32")
y = relay.var("y", shape=[1], dtype="int32")
v1 = x
out = relay.take(v1, y, axis=1, batch_dims=1)
mod = tvm.IRModule.from_expr(relay.Function([x, y], out))
args = [inputs[param.name_hint] for param in mod["main"].params]


def run(executor):
    with tvm.transform.PassContext(opt_level=3):
        function = relay.create_executor(executor, mod, tvm.device("llvm"), "llvm").evaluate()
        return function(*args)


for executor in ["debug", "vm"]:
    run(executor)
