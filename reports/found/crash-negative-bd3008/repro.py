# debug, vm: crash in negative after cumsum, dynamic (float32): Do not have a default for tir.Any
import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
inputs = {"x": np.array([[1.0], [2.0]], "float32")}
x = relay.var("x", shape=[2, relay.Any()], dtype="float32")
v1 = x
v2 = relay.cumsum(v1)
out = relay.negative(v2)
mod = tvm.IRModule.from_expr(relay.Function([x], out))
args = [inputs[param.name_hint] for param in mod["main"].params]


def run(executor):
    with tvm.transform.PassContext(opt_level=3):
        function = relay.create_executor(executor, mod, tvm.device("llvm"), "llvm").evaluate()
        return function(*args)


for executor in ["debug", "vm"]:
    run(executor)
