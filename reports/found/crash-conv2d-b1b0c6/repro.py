import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
x = relay.var("x", shape=[1, 1, 1, 1], dtype="int8")
y = relay.var("y", shape=[1, 1, 1, 1], dtype="int8")
out = relay.nn.conv2d(x, y, channels=1, kernel_size=[1, 1])
mod = tvm.IRModule.from_expr(relay.Function([x, y], out))
inputs = {"x": np.array([[[[1]]]], "int8"), "y": np.array([[[[1]]]], "int8")}
with tvm.transform.PassContext(opt_level=3):
    function = relay.create_executor("graph", mod, target="llvm -mcpu=znver3").evaluate()
    function(**inputs)
