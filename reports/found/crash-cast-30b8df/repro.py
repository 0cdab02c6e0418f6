# graph, vm: crash in cast after negative, ones_like (float32): cannot make uint from negative value -1
import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
inputs = {"x": np.array([1.0], "float32")}
x = relay.var("x", shape=[1], dtype="float32")
v1 = relay.ones_like(x)
v2 = relay.negative(v1)
out = relay.cast(v2, dtype="bool")
mod = tvm.IRModule.from_expr(relay.Function([x], out))
args = [inputs[param.name_hint] for param in mod["main"].params]


def run(executor):
    with tvm.transform.PassContext(opt_level=3):
        function = relay.create_executor(executor, mod, tvm.device("llvm"), "llvm").evaluate()
        return function(*args)


for executor in ["graph", "vm"]:
    run(executor)
