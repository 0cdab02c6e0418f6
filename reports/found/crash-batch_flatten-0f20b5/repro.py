# debug, graph, vm: crash in nn.batch_flatten (float32, empty): Divide by zero
import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
inputs = {"x": np.zeros([1, 0], "float32")}
x = relay.var("x", shape=[1, 0], dtype="float32")
out = relay.nn.batch_flatten(x)
mod = tvm.IRModule.from_expr(relay.Function([x], out))
args = [inputs[param.name_hint] for param in mod["main"].params]


def run(executor):
    with tvm.transform.PassContext(opt_level=3):
        function = relay.create_executor(executor, mod, tvm.device("llvm"), "llvm").evaluate()
        return function(*args)


for executor in ["debug", "graph", "vm"]:
    run(executor)
