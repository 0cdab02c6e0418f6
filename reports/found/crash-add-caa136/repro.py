# graph: crash in add after tuple (float32): Assert fail: num_args == 4, tvmgen_default_fused_add: num_args should be 4
import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
inputs = {
    "x": np.array([1.0], "float32"),
    "y": np.array([1.0], "float32"),
}
x = relay.var("x", shape=[1], dtype="float32")
y = relay.var("y", shape=[1], dtype="float32")
v1 = relay.TupleGetItem(relay.TupleGetItem(relay.Tuple([relay.const(0), relay.Tuple([y, y])]), 1), 0)
out = relay.add(x, v1)
mod = tvm.IRModule.from_expr(relay.Function([x, y], out))
args = [inputs[param.name_hint] for param in mod["main"].params]


def run(executor):
    with tvm.transform.PassContext(opt_level=1):
        function = relay.create_executor(executor, mod, tvm.device("llvm"), "llvm").evaluate()
        return function(*args)


for executor in ["graph"]:
    run(executor)
