# vm: crash in list.nth (float32, int32, reverse): The Relay type checker is unable to show the following types match.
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
mod = tvm.IRModule()
mod.import_from_std("prelude.rly")
_, out_cons, out_nil = mod.get_type("List")
out_list = mod.get_global_var("rev")(out_cons(x, out_cons(x, out_nil())))
out = mod.get_global_var("nth")(out_list, y)
mod["main"] = relay.Function([x, y], out)
mod = relay.transform.InferType()(mod)
args = [inputs[param.name_hint] for param in mod["main"].params]


def run(executor):
    with tvm.transform.PassContext(opt_level=3):
        function = relay.create_executor(executor, mod, tvm.device("llvm"), "llvm").evaluate()
        return function(*args)


for executor in ["vm"]:
    run(executor)
