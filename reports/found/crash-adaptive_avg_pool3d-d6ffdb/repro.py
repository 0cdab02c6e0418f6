import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
x = relay.var("x", shape=[1, 1, 2, 1, 1], dtype="float32")
out = relay.nn.adaptive_avg_pool3d(x, output_size=[3, 1, 1])
mod = tvm.IRModule.from_expr(relay.Function([x], out))
inputs = {"x": np.array([[[[[1.0]], [[2.0]]]]], "float32")}
with tvm.transform.PassContext(opt_level=3):
    function = relay.create_executor("debug", mod, target="llvm").evaluate()
    function(**inputs)
