# debug, vm: crash in bitwise_not after dynamic (int32): TypeError: missing a required argument: 'ndim'
import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
inputs = {"x": np.array([1], "int32")}
x = relay.var("x", shape=[relay.Any()], dtype="int32")
v1 = x
out = relay.bitwise_not(v1)
mod = tvm.IRModule.from_expr(relay.Function([x], out))
args = [inputs[param.name_hint] for param in mod["main"].params]


def run(executor):
    with tvm.transform.PassContext(opt_level=3):
        function = relay.create_executor(executor, mod, tvm.device("llvm"), "llvm").evaluate()
        return function(*args)


for executor in ["debug", "vm"]:
    run(executor)
