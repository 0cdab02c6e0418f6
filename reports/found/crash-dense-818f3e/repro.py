# graph, vm: crash in nn.dense after nn.dense, nn.dense (float32): Check failed: (WellFormed(e)) is false
import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
inputs = {
    "x": np.array([[1.0]], "float32"),
    "y": np.array([[1.0]], "float32"),
    "z": np.array([[1.0]], "float32"),
}
x = relay.var("x", shape=[1, 1], dtype="float32")
y = relay.var("y", shape=[1, 1], dtype="float32")
z = relay.var("z", shape=[1, 1], dtype="float32")
c = relay.const(np.array([[1.0]], "float32"), "float32")
v1 = relay.nn.dense(x, y)
v2 = relay.nn.dense(x, z)
out = relay.nn.dense(x, c)
mod = tvm.IRModule.from_expr(relay.Function([x, y, z], relay.Tuple([v1, v2, out])))
mod = relay.transform.ToANormalForm()(relay.transform.InferType()(mod))
args = [inputs[param.name_hint] for param in mod["main"].params]


def run(executor):
    with tvm.transform.PassContext(opt_level=4, disabled_pass=["FastMath"]):
        function = relay.create_executor(executor, mod, tvm.device("llvm"), "llvm").evaluate()
        return function(*args)


for executor in ["graph", "vm"]:
    run(executor)
