import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
x = relay.var("x", shape=[1, 1], dtype="float32")
y = relay.var("y", shape=[1, 1], dtype="float32")
z = relay.var("z", shape=[1, 1], dtype="float32")
c = relay.const(np.array([[1.0]], "float32"), "float32")
v1 = relay.nn.dense(x, y)
v2 = relay.nn.dense(x, z)
out = relay.nn.dense(x, c)
mod = tvm.IRModule.from_expr(relay.Function([x, y, z], relay.Tuple([v1, v2, out])))
mod = relay.transform.ToANormalForm()(relay.transform.InferType()(mod))
inputs = {"x": np.array([[1.0]], "float32"), "y": np.array([[1.0]], "float32"),
          "z": np.array([[1.0]], "float32")}
with tvm.transform.PassContext(opt_level=4, disabled_pass=["FastMath"]):
    function = relay.create_executor("graph", mod, target="llvm").evaluate()
    function(**inputs)
