# executors disagree on undefined behaviour: right_shift
import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
inputs = {"x": np.array([1], "int32")}
x = relay.var("x", shape=[1], dtype="int32")
c = relay.const(np.array(-1, "int32"), "int32")
out = relay.right_shift(x, c)
mod = tvm.IRModule.from_expr(relay.Function([x], out))
args = [inputs[param.name_hint] for param in mod["main"].params]


def run(executor):
    with tvm.transform.PassContext(opt_level=3):
        function = relay.create_executor(executor, mod, tvm.device("llvm"), "llvm").evaluate()
        return function(*args)


for executor in ["debug", "graph"]:
    run(executor)
