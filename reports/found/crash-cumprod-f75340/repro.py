# debug, graph, vm: crash in cumprod (float32): In function relay.op._make.cumprod(0: RelayExpr, 1: IntImm, 2: DataType, 3: I...
import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
inputs = {"x": np.array([1.0], "float32")}
x = relay.var("x", shape=[1], dtype="float32")
out = relay.cumprod(x)
mod = tvm.IRModule.from_expr(relay.Function([x], out))
