# debug, graph, vm: wrong result in image.resize3d (float32, layout)
import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
inputs = {"x": np.array([[[[[1.0], [2.0]]]]], "float32")}
x = relay.var("x", shape=[1, 1, 1, 2, 1], dtype="float32")
out = relay.image.resize3d(x, size=[2, 2, 2], layout="NDHWC", coordinate_transformation_mode="tf_crop_and_resize", roi=[0.7029702970297029, 0.36633663366336633, 0.039603960396039604, 1.1386138613861385, 0.48514851485148514, 0.40594059405940597])
mod = tvm.IRModule.from_expr(relay.Function([x], out))
args = [inputs[param.name_hint] for param in mod["main"].params]


def run(executor):
    with tvm.transform.PassContext(opt_level=3, disabled_pass=["tir.CommonSubexprElimTIR"]):
        function = relay.create_executor(executor, mod, tvm.device("llvm"), "llvm").evaluate()
        return function(*args)


expected = np.array([[[[[1.039604], [1.4059407]], [[1.039604], [1.4059407]]], [[[1.039604], [1.4059407]], [[1.039604], [1.4059407]]]]], "float32")
for executor in ["debug", "graph", "vm"]:
    actual = run(executor).numpy()
    np.testing.assert_allclose(actual, expected, rtol=0, atol=4.1e-06, err_msg=executor)
