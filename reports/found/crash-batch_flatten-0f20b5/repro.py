import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
x = relay.var("x", shape=[1, 0], dtype="float32")
out = relay.nn.batch_flatten(x)
mod = tvm.IRModule.from_expr(relay.Function([x], out))
inputs = {"x": np.zeros([1, 0], "float32")}
with tvm.transform.PassContext(opt_level=3):
    function = relay.create_executor("graph", mod, target="llvm").evaluate()
    function(**inputs)
