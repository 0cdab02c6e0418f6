import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
x = relay.var("x", shape=[1], dtype="float32")
y = relay.var("y", shape=[], dtype="int32")
mod = tvm.IRModule()
mod.import_from_std("prelude.rly")
_, out_cons, out_nil = mod.get_type("List")
out_list = mod.get_global_var("rev")(out_cons(x, out_cons(x, out_nil())))
out = mod.get_global_var("nth")(out_list, y)
mod["main"] = relay.Function([x, y], out)
mod = relay.transform.InferType()(mod)
inputs = {"x": np.array([1.0], "float32"), "y": np.array(1, "int32")}
with tvm.transform.PassContext(opt_level=3):
    function = relay.create_executor("vm", mod, target="llvm").evaluate()
    function(**inputs)
