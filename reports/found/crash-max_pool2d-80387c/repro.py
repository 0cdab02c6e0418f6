import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
x = relay.var("x", shape=[relay.Any(), 1, 1, 3], dtype="float32")
v1 = x
out = relay.nn.max_pool2d(v1, pool_size=[2, 2], dilation=[1, 2], padding=[0, 0, 1, 0])
mod = tvm.IRModule.from_expr(relay.Function([x], out))
inputs = {"x": np.array([[[[1.0, 2.0, 3.0]]]], "float32")}
with tvm.transform.PassContext(opt_level=3):
    function = relay.create_executor("vm", mod, target="llvm").evaluate()
    function(**inputs)
