import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
x = relay.var("x", shape=[1], dtype="float32")
y = relay.var("y", shape=[], dtype="int32")
out_f, out_n, out_x = relay.var("f"), relay.var("n", "int32"), relay.var("x",
        relay.TensorType(shape=[1], dtype="float32"))
out_y = x
out_next = out_f(out_n - relay.const(1), relay.add(out_x, out_y))
out_body = relay.If(relay.greater(out_n, relay.const(0)), out_next, out_x)
out = relay.Let(out_f,
                relay.Function([out_n, out_x], out_body,
                               relay.TensorType(shape=[1], dtype="float32")), out_f(y, x))
mod = tvm.IRModule.from_expr(relay.Function([x, y], out))
mod = relay.transform.ToANormalForm()(relay.transform.InferType()(mod))
inputs = {"x": np.array([1.0], "float32"), "y": np.array(1, "int32")}
with tvm.transform.PassContext(opt_level=3):
    function = relay.create_executor("vm", mod, target="llvm").evaluate()
    function(**inputs)
