import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
x = relay.var("x", shape=[1], dtype="int32")
out = relay.qnn.requantize(x, input_scale=relay.const(1.0, "float32"),
                           input_zero_point=relay.const(0, "int32"),
                           output_scale=relay.const(0.01, "float32"),
                           output_zero_point=relay.const(0, "int32"), compute_dtype="float32")
mod = tvm.IRModule.from_expr(relay.Function([x], out))
inputs = {"x": np.array([1], "int32")}
with tvm.transform.PassContext(opt_level=3):
    function = relay.create_executor("debug", mod, target="llvm").evaluate()
    function(**inputs)
