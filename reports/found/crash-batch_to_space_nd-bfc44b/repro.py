# debug, graph, vm: crash in nn.batch_to_space_nd (float32): repeated axis in transpose
import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
inputs = {"x": np.array([[[[1.0]]]], "float32")}
x = relay.var("x", shape=[1, 1, 1, 1], dtype="float32")
out = relay.nn.batch_to_space_nd(x, block_shape=[1], crops=[[0, 0]])
mod = tvm.IRModule.from_expr(relay.Function([x], out))
args = [inputs[param.name_hint] for param in mod["main"].params]


def run(executor):
    with tvm.transform.PassContext(opt_level=3):
        function = relay.create_executor(executor, mod, tvm.device("llvm"), "llvm").evaluate()
        return function(*args)


for executor in ["debug", "graph", "vm"]:
    run(executor)
