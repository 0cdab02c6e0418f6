# debug, vm: crash in nn.max_pool2d after dynamic (float32): Assert fail: T.Cast("int32", intrp_fused_nn_max_pool2d_pool_max_shape[3]) ==...
import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
inputs = {"x": np.array([[[[1.0, 2.0, 3.0]]]], "float32")}
x = relay.var("x", shape=[relay.Any(), 1, 1, 3], dtype="float32")
v1 = x
out = relay.nn.max_pool2d(v1, pool_size=[2, 2], dilation=[1, 2], padding=[0, 0, 1, 0])
mod = tvm.IRModule.from_expr(relay.Function([x], out))
args = [inputs[param.name_hint] for param in mod["main"].params]


def run(executor):
    with tvm.transform.PassContext(opt_level=3):
        function = relay.create_executor(executor, mod, tvm.device("llvm"), "llvm").evaluate()
        return function(*args)


for executor in ["debug", "vm"]:
    run(executor)
