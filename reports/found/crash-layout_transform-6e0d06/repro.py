# graph, vm: crash in layout_transform after layout_transform (float32): Back-to-back layout transforms must have the same intermediate layout: NCHW !...
import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
inputs = {"x": np.array([[[[[1.0]]]]], "float32")}
x = relay.var("x", shape=[1, 1, 1, 1, 1], dtype="float32")
v1 = relay.layout_transform(x, src_layout="NCHW1c", dst_layout="NHWC")
out = relay.layout_transform(v1, src_layout="NCHW", dst_layout="CHWN1n")
mod = tvm.IRModule.from_expr(relay.Function([x], out))
args = [inputs[param.name_hint] for param in mod["main"].params]


def run(executor):
    with tvm.transform.PassContext(opt_level=3):
        function = relay.create_executor(executor, mod, tvm.device("llvm"), "llvm").evaluate()
        return function(*args)


for executor in ["graph", "vm"]:
    run(executor)
