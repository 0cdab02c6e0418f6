# graph, vm: crash in layout_transform after layout_transform (float32): The Relay type checker is unable to show the following types match
import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
inputs = {"x": np.array([[[[1.0, 2.0, 3.0, 4.0]]]], "float32")}
x = relay.var("x", shape=[1, 1, 1, 4], dtype="float32")
v1 = relay.layout_transform(x, src_layout="NHWC", dst_layout="NCHW4c")
out = relay.layout_transform(v1, src_layout="NCHW4c", dst_layout="NCHW2c")
mod = tvm.IRModule.from_expr(relay.Function([x], out))
args = [inputs[param.name_hint] for param in mod["main"].params]


def run(executor):
    with tvm.transform.PassContext(opt_level=3):
        function = relay.create_executor(executor, mod, tvm.device("llvm"), "llvm").evaluate()
        return function(*args)


for executor in ["graph", "vm"]:
    run(executor)
