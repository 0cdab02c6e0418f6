import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
x = relay.var("x", shape=[1], dtype="uint64")
y = relay.var("y", shape=[1], dtype="uint64")
z = relay.var("z", shape=[1], dtype="uint64")
v1 = relay.subtract(x, y)
out = relay.floor_divide(v1, z)
mod = tvm.IRModule.from_expr(relay.Function([x, y, z], out))
inputs = {"x": np.array([1], "uint64"), "y": np.array([1], "uint64"), "z": np.array([1], "uint64")}
with tvm.transform.PassContext(opt_level=3):
    function = relay.create_executor("graph", mod, target="llvm").evaluate()
    function(**inputs)
