# graph, vm: crash in negative after trilu (float32): In PrimFunc tvmgen_default_fused_trilu_negative variables [i1] are used, but...
import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
inputs = {"x": np.array([[1.0]], "float32")}
x = relay.var("x", shape=[1, 1], dtype="float32")
v1 = relay.trilu(x, k=0)
out = relay.negative(v1)
mod = tvm.IRModule.from_expr(relay.Function([x], out))
args = [inputs[param.name_hint] for param in mod["main"].params]


def run(executor):
    with tvm.transform.PassContext(opt_level=3):
        function = relay.create_executor(executor, mod, tvm.device("llvm"), "llvm").evaluate()
        return function(*args)


for executor in ["graph", "vm"]:
    run(executor)
