# graph: crash in tuple (float32, index, nested): Check failed: static_cast<size_t>(op->index) < tok.size() (1 vs. 1)
import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
inputs = {"x": np.array([1.0], "float32")}
x = relay.var("x", shape=[1], dtype="float32")
out = relay.TupleGetItem(relay.TupleGetItem(relay.Tuple([relay.const(0), relay.Tuple([x, x])]), 1), 1)
mod = tvm.IRModule.from_expr(relay.Function([x], out))
args = [inputs[param.name_hint] for param in mod["main"].params]


def run(executor):
    with tvm.transform.PassContext(opt_level=1):
        function = relay.create_executor(executor, mod, tvm.device("llvm"), "llvm").evaluate()
        return function(*args)


for executor in ["graph"]:
    run(executor)
