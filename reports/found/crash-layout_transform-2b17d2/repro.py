import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
x = relay.var("x", shape=[1, 1, 1, 4], dtype="float32")
v1 = relay.layout_transform(x, src_layout="NHWC", dst_layout="NCHW4c")
out = relay.layout_transform(v1, src_layout="NCHW4c", dst_layout="NCHW2c")
mod = tvm.IRModule.from_expr(relay.Function([x], out))
inputs = {"x": np.array([[[[1.0, 2.0, 3.0, 4.0]]]], "float32")}
with tvm.transform.PassContext(opt_level=3):
    function = relay.create_executor("graph", mod, target="llvm").evaluate()
    function(**inputs)
