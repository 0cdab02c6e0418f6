# debug, graph, vm: crash in invert_permutation (int64): TypeError: dtype mismatch on BufferStore: buffer's dtype is `int64`, the lane...
import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
inputs = {"x": np.array([0], "int64")}
x = relay.var("x", shape=[1], dtype="int64")
out = relay.invert_permutation(x)
mod = tvm.IRModule.from_expr(relay.Function([x], out))
args = [inputs[param.name_hint] for param in mod["main"].params]


def run(executor):
    with tvm.transform.PassContext(opt_level=3):
        function = relay.create_executor(executor, mod, tvm.device("llvm"), "llvm").evaluate()
        return function(*args)


for executor in ["debug", "graph", "vm"]:
    run(executor)
