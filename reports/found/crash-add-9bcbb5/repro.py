import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
x = relay.var("x", shape=[1, 1, 1, 1, 1], dtype="float32")
y = relay.var("y", shape=[1, 1, 1, 1], dtype="float32")
z = relay.var("z", shape=[1, 1, 1, 1, 8], dtype="float32")
v1 = relay.nn.conv3d(x, z, channels=8, kernel_size=[1, 1, 1], data_layout="NDHWC",
                     kernel_layout="DHWIO")
v2 = relay.nn.avg_pool2d(v1, layout="NCHW8c")
out = relay.add(v2, y)
mod = tvm.IRModule.from_expr(relay.Function([x, y, z], out))
inputs = {"x": np.array([[[[[1.0]]]]], "float32"), "y": np.array([[[[1.0]]]], "float32"),
          "z": np.array([[[[[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0]]]]], "float32")}
with tvm.transform.PassContext(opt_level=3):
    function = relay.create_executor("graph", mod, target="llvm").evaluate()
    function(**inputs)
