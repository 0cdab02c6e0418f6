import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
x = relay.var("x", shape=[1, 1, 2, 2, 1], dtype="float32")
y = relay.var("y", shape=[], dtype="float32")
z = relay.var("z", shape=[], dtype="float32")
x4 = relay.var("x4", shape=[], dtype="float32")
out = relay.nn.upsampling3d(x, scale_d=y, scale_h=z, scale_w=x4, layout="NDHWC",
                            coordinate_transformation_mode="align_corners")
mod = tvm.IRModule.from_expr(relay.Function([x, y, z, x4], out))
inputs = {"x": np.array([[[[[1.0], [2.0]], [[3.0], [4.0]]]]], "float32"),
          "y": np.array(3.0, "float32"), "z": np.array(1.0, "float32"),
          "x4": np.array(1.0, "float32")}
with tvm.transform.PassContext(opt_level=3):
    function = relay.create_executor("vm", mod, target="llvm").evaluate()
    function(**inputs)
