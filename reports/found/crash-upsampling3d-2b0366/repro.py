# vm: crash in dyn.nn.upsampling3d (float32): Check failed: old_cur.size() == new_prd.size() (3 vs. 4)
import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
inputs = {
    "x": np.array([[[[[1.0], [2.0]], [[3.0], [4.0]]]]], "float32"),
    "y": np.array(3.0, "float32"),
    "z": np.array(1.0, "float32"),
    "x4": np.array(1.0, "float32"),
}
x = relay.var("x", shape=[1, 1, 2, 2, 1], dtype="float32")
y = relay.var("y", shape=[], dtype="float32")
z = relay.var("z", shape=[], dtype="float32")
x4 = relay.var("x4", shape=[], dtype="float32")
out = relay.nn.upsampling3d(x, scale_d=y, scale_h=z, scale_w=x4, layout="NDHWC", coordinate_transformation_mode="align_corners")
mod = tvm.IRModule.from_expr(relay.Function([x, y, z, x4], out))
args = [inputs[param.name_hint] for param in mod["main"].params]


def run(executor):
    with tvm.transform.PassContext(opt_level=3):
        function = relay.create_executor(executor, mod, tvm.device("llvm"), "llvm").evaluate()
        return function(*args)


for executor in ["vm"]:
    run(executor)
