# graph, vm: crash in squeeze after nn.conv2d (float32): Check failed: (GetStoreRule(&n->index_backward_rule, &n->shape_backward_rule,...
import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
inputs = {
    "x": np.array([[[[1.0]]]], "float32"),
    "y": np.array([[[[1.0]]]], "float32"),
}
x = relay.var("x", shape=[1, 1, 1, 1], dtype="float32")
y = relay.var("y", shape=[1, 1, 1, 1], dtype="float32")
v1 = relay.nn.conv2d(x, y, channels=1, kernel_size=[1, 1])
out = relay.squeeze(v1, axis=[1])
mod = tvm.IRModule.from_expr(relay.Function([x, y], out))
args = [inputs[param.name_hint] for param in mod["main"].params]


def run(executor):
    with tvm.transform.PassContext(opt_level=3):
        function = relay.create_executor(executor, mod, tvm.device("llvm"), "llvm").evaluate()
        return function(*args)


for executor in ["graph", "vm"]:
    run(executor)
