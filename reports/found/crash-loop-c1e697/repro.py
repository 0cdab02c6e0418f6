# vm: crash in loop (float32, int32): LCA(16, 26) on graph: IndexedGraph(size = 33) {
import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
inputs = {
    "x": np.array([1.0], "float32"),
    "y": np.array(1, "int32"),
}
x = relay.var("x", shape=[1], dtype="float32")
y = relay.var("y", shape=[], dtype="int32")
out_f, out_n, out_x = relay.var("f"), relay.var("n", "int32"), relay.var("x", relay.TensorType(shape=[1], dtype="float32"))
out_y = x
out_next = out_f(out_n - relay.const(1), relay.add(out_x, out_y))
out_body = relay.If(relay.greater(out_n, relay.const(0)), out_next, out_x)
out = relay.Let(out_f, relay.Function([out_n, out_x], out_body, relay.TensorType(shape=[1], dtype="float32")), out_f(y, x))
mod = tvm.IRModule.from_expr(relay.Function([x, y], out))
mod = relay.transform.ToANormalForm()(relay.transform.InferType()(mod))
args = [inputs[param.name_hint] for param in mod["main"].params]


def run(executor):
    with tvm.transform.PassContext(opt_level=3):
        function = relay.create_executor(executor, mod, tvm.device("llvm"), "llvm").evaluate()
        return function(*args)


for executor in ["vm"]:
    run(executor)
