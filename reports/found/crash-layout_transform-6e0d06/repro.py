import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
x = relay.var("x", shape=[1, 1, 1, 1, 1], dtype="float32")
v1 = relay.layout_transform(x, src_layout="NCHW1c", dst_layout="NHWC")
out = relay.layout_transform(v1, src_layout="NCHW", dst_layout="CHWN1n")
mod = tvm.IRModule.from_expr(relay.Function([x], out))
inputs = {"x": np.array([[[[[1.0]]]]], "float32")}
with tvm.transform.PassContext(opt_level=3):
    function = relay.create_executor("graph", mod, target="llvm").evaluate()
    function(**inputs)
