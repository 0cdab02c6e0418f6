# debug, graph, vm: crash in image.resize1d (float32): NameError: name 'ncw_pack_layout' is not defined
import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
inputs = {"x": np.array([[[[1.0]]]], "float32")}
x = relay.var("x", shape=[1, 1, 1, 1], dtype="float32")
out = relay.image.resize1d(x, size=[1], layout="NCW1c")
mod = tvm.IRModule.from_expr(relay.Function([x], out))
args = [inputs[param.name_hint] for param in mod["main"].params]


def run(executor):
    with tvm.transform.PassContext(opt_level=3):
        function = relay.create_executor(executor, mod, tvm.device("llvm"), "llvm").evaluate()
        return function(*args)


for executor in ["debug", "graph", "vm"]:
    run(executor)
