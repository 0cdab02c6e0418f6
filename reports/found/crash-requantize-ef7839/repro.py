# debug: crash in qnn.requantize (int32, compute_dtype): Target context required. Please set it by constructing a TargetContext
import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
inputs = {"x": np.array([1], "int32")}
x = relay.var("x", shape=[1], dtype="int32")
out = relay.qnn.requantize(x, input_scale=relay.const(1.0, "float32"), input_zero_point=relay.const(0, "int32"), output_scale=relay.const(0.013, "float32"), output_zero_point=relay.const(0, "int32"), compute_dtype="float32")
mod = tvm.IRModule.from_expr(relay.Function([x], out))
args = [inputs[param.name_hint] for param in mod["main"].params]


def run(executor):
    with tvm.transform.PassContext(opt_level=3):
        function = relay.create_executor(executor, mod, tvm.device("llvm"), "llvm").evaluate()
        return function(*args)


for executor in ["debug"]:
    run(executor)
