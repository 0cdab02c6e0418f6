import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
x = relay.var("x", shape=[1], dtype="float32")
mod = tvm.IRModule()
mod.import_from_std("prelude.rly")
_, out_cons, out_nil = mod.get_type("List")
out_list = mod.get_global_var("rev")(out_nil())
out_x, out_y = [relay.var(name, relay.TensorType(shape=[1], dtype="float32")) for name in "xy"]
out_f = relay.Function([out_x, out_y], relay.add(out_x, out_y))
out = mod.get_global_var("foldl")(out_f, x, out_list)
mod["main"] = relay.Function([x], out)
mod = relay.transform.InferType()(mod)
inputs = {"x": np.array([1.0], "float32")}
with tvm.transform.PassContext(opt_level=3):
    function = relay.create_executor("vm", mod, target="llvm").evaluate()
    function(**inputs)
