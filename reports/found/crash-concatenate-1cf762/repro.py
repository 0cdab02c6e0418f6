import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
x = relay.var("x", shape=[0, 2, 2], dtype="float32")
y = relay.var("y", shape=[0, 2, 2], dtype="float32")
out = relay.concatenate([x, y], axis=1)
mod = tvm.IRModule.from_expr(relay.Function([x, y], out))
inputs = {"x": np.zeros([0, 2, 2], "float32"), "y": np.zeros([0, 2, 2], "float32")}
with tvm.transform.PassContext(opt_level=3):
    function = relay.create_executor("debug", mod, target="llvm").evaluate()
    function(**inputs)
