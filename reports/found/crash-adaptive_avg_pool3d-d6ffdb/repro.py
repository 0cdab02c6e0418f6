# debug: crash in nn.adaptive_avg_pool3d (float32, output_size): Detected bound for cse_var_3conflicts with memorization
import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
inputs = {"x": np.array([[[[[1.0]], [[2.0]]]]], "float32")}
x = relay.var("x", shape=[1, 1, 2, 1, 1], dtype="float32")
out = relay.nn.adaptive_avg_pool3d(x, output_size=[3, 1, 1])
mod = tvm.IRModule.from_expr(relay.Function([x], out))
args = [inputs[param.name_hint] for param in mod["main"].params]


def run(executor):
    with tvm.transform.PassContext(opt_level=3):
        function = relay.create_executor(executor, mod, tvm.device("llvm"), "llvm").evaluate()
        return function(*args)


for executor in ["debug"]:
    run(executor)
