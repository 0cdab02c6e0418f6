# debug, graph, vm on opencl: crash in acos (float32): the kernel does not compile: implicit declaration of function 'acosf' is inva...
import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
inputs = {"x": np.array([1.0], "float32")}
x = relay.var("x", shape=[1], dtype="float32")
out = relay.acos(x)
mod = tvm.IRModule.from_expr(relay.Function([x], out))
args = [inputs[param.name_hint] for param in mod["main"].params]


def run(executor):
    with tvm.transform.PassContext(opt_level=3):
        function = relay.create_executor(executor, mod, tvm.device("opencl -keys=cuda,gpu"), "opencl -keys=cuda,gpu").evaluate()
        return function(*args)


for executor in ["debug", "graph", "vm"]:
    run(executor)
