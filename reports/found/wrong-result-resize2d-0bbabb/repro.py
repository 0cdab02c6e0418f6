# debug, graph, vm: wrong result in image.resize2d (float32, coordinate_transformation_mode, method)
import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
inputs = {"x": np.array([[[[[1.0], [2.0]]]]], "float32")}
x = relay.var("x", shape=[1, 1, 1, 2, 1], dtype="float32")
out = relay.image.resize2d(x, size=[1, 4], layout="NCHW1c", method="nearest_neighbor", coordinate_transformation_mode="asymmetric", rounding_method="ceil")
mod = tvm.IRModule.from_expr(relay.Function([x], out))
args = [inputs[param.name_hint] for param in mod["main"].params]


def run(executor):
    with tvm.transform.PassContext(opt_level=3):
        function = relay.create_executor(executor, mod, tvm.device("llvm"), "llvm").evaluate()
        return function(*args)


expected = np.array([[[[[1.0], [2.0], [2.0], [2.0]]]]], "float32")
for executor in ["debug", "graph", "vm"]:
    actual = run(executor).numpy()
    np.testing.assert_allclose(actual, expected, rtol=0, atol=3.2e-06, err_msg=executor)
