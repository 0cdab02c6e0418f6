import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
x = relay.var("x", shape=[1], dtype="float32")
y = relay.var("y", shape=[1, 1, 1, 1], dtype="float32")
z = relay.var("z", shape=[1, 1, 1, 1], dtype="float32")
v1 = relay.nn.conv2d(y, z, channels=1, kernel_size=[1, 1])
out_p0 = relay.var("out_p0", relay.TensorType(shape=[1, 1, 1, 1], dtype="float32"))
out_f = relay.var("f")
out = relay.Let(out_f, relay.Function([out_p0], x), out_f(v1))
mod = tvm.IRModule.from_expr(relay.Function([x, y, z], out))
inputs = {"x": np.array([1.0], "float32"), "y": np.array([[[[1.0]]]], "float32"),
          "z": np.array([[[[1.0]]]], "float32")}
with tvm.transform.PassContext(opt_level=4, disabled_pass=["FastMath"]):
    function = relay.create_executor("vm", mod, target="llvm").evaluate()
    function(**inputs)
