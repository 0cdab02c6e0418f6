import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
x = relay.var("x", shape=[1, 32, 1, 1], dtype="int8")
y = relay.var("y", shape=[8, 4, 1, 1], dtype="int8")
out = relay.qnn.conv2d(x, y, input_scale=relay.const(0.05, "float32"),
                       input_zero_point=relay.const(0, "int32"),
                       kernel_scale=relay.const(0.1, "float32"),
                       kernel_zero_point=relay.const(1, "int32"), channels=8, kernel_size=[1, 1],
                       groups=8)
mod = tvm.IRModule.from_expr(relay.Function([x, y], out))
inputs = {"x": np.array([[[[1]], [[2]], [[3]], [[4]], [[5]], [[6]], [[7]], [[8]], [[9]], [[10]],
                          [[11]], [[12]], [[13]], [[14]], [[15]], [[16]], [[17]], [[18]], [[19]],
                          [[20]], [[21]], [[22]], [[23]], [[24]], [[25]], [[26]], [[27]], [[28]],
                          [[29]], [[30]], [[31]], [[32]]]], "int8"),
          "y": np.array([[[[1]], [[2]], [[3]], [[4]]], [[[5]], [[6]], [[7]], [[8]]],
                         [[[9]], [[10]], [[11]], [[12]]], [[[13]], [[14]], [[15]], [[16]]],
                         [[[17]], [[18]], [[19]], [[20]]], [[[21]], [[22]], [[23]], [[24]]],
                         [[[25]], [[26]], [[27]], [[28]]], [[[29]], [[30]], [[31]], [[32]]]],
                        "int8")}
with tvm.transform.PassContext(opt_level=3):
    function = relay.create_executor("debug", mod, target="llvm").evaluate()
    function(**inputs)
