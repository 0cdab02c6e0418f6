# debug, vm: crash in concatenate (float32, empty): SIGABRT
import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
inputs = {
    "x": np.zeros([0, 2, 2], "float32"),
    "y": np.zeros([0, 2, 2], "float32"),
}
x = relay.var("x", shape=[0, 2, 2], dtype="float32")
y = relay.var("y", shape=[0, 2, 2], dtype="float32")
out = relay.concatenate([x, y], axis=1)
mod = tvm.IRModule.from_expr(relay.Function([x, y], out))
args = [inputs[param.name_hint] for param in mod["main"].params]


def run(executor):
    with tvm.transform.PassContext(opt_level=3):
        function = relay.create_executor(executor, mod, tvm.device("llvm"), "llvm").evaluate()
        return function(*args)


for executor in ["debug", "vm"]:
    run(executor)
