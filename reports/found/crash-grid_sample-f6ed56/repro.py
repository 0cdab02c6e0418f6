# debug, graph, vm: crash in image.grid_sample (float32, padding_mode): Divide by zero
import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
inputs = {
    "x": np.array([[[[[1.0]]]]], "float32"),
    "y": np.array([[[[[1.0]]], [[[2.0]]], [[[3.0]]]]], "float32"),
}
x = relay.var("x", shape=[1, 1, 1, 1, 1], dtype="float32")
y = relay.var("y", shape=[1, 3, 1, 1, 1], dtype="float32")
out = relay.image.grid_sample(x, y, layout="NCDHW", padding_mode="reflection")
mod = tvm.IRModule.from_expr(relay.Function([x, y], out))
args = [inputs[param.name_hint] for param in mod["main"].params]


def run(executor):
    with tvm.transform.PassContext(opt_level=3):
        function = relay.create_executor(executor, mod, tvm.device("llvm"), "llvm").evaluate()
        return function(*args)


for executor in ["debug", "graph", "vm"]:
    run(executor)
