import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
x = relay.var("x", shape=[1], dtype="float32")
out = relay.acos(x)
mod = tvm.IRModule.from_expr(relay.Function([x], out))
inputs = {"x": np.array([1.0], "float32")}
with tvm.transform.PassContext(opt_level=3):
    function = relay.create_executor("graph", mod, target="opencl -keys=cuda,gpu").evaluate()
    function(**inputs)
