# vm: crash in add after dynamic (float32): Assert fail: 0 == T.tvm_struct_get(shape_p0, 0, 4, "int32"), vm_mod_shape_fun...
import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
inputs = {
    "x": np.array([1.0], "float32"),
    "y": np.array(1.0, "float32"),
}
x = relay.var("x", shape=[relay.Any()], dtype="float32")
y = relay.var("y", shape=[], dtype="float32")
v1 = x
out = relay.add(y, v1)
mod = tvm.IRModule.from_expr(relay.Function([x, y], out))
args = [inputs[param.name_hint] for param in mod["main"].params]


def run(executor):
    with tvm.transform.PassContext(opt_level=1):
        function = relay.create_executor(executor, mod, tvm.device("llvm"), "llvm").evaluate()
        return function(*args)


for executor in ["vm"]:
    run(executor)
