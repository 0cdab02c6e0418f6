# graph, vm: crash in nn.conv2d (int8): data types uint8 and int32 do not match in BroadcastRel
import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
inputs = {
    "x": np.array([[[[1]]]], "int8"),
    "y": np.array([[[[1]]]], "int8"),
}
x = relay.var("x", shape=[1, 1, 1, 1], dtype="int8")
y = relay.var("y", shape=[1, 1, 1, 1], dtype="int8")
out = relay.nn.conv2d(x, y, channels=1, kernel_size=[1, 1])
mod = tvm.IRModule.from_expr(relay.Function([x, y], out))
args = [inputs[param.name_hint] for param in mod["main"].params]


def run(executor):
    with tvm.transform.PassContext(opt_level=3):
        function = relay.create_executor(executor, mod, tvm.device("llvm -mcpu=znver3"), "llvm -mcpu=znver3").evaluate()
        return function(*args)


for executor in ["graph", "vm"]:
    run(executor)
