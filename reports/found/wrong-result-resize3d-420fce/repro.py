import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
x = relay.var("x", shape=[1, 1, 1, 2, 1], dtype="float32")
out = relay.image.resize3d(x, size=[2, 2, 2], layout="NDHWC",
                           coordinate_transformation_mode="tf_crop_and_resize",
                           roi=[0.7, 0.4, 0.04, 1.0, 0.5, 0.4])
mod = tvm.IRModule.from_expr(relay.Function([x], out))
inputs = {"x": np.array([[[[[1.0], [2.0]]]]], "float32")}
with tvm.transform.PassContext(opt_level=3, disabled_pass=["tir.CommonSubexprElimTIR"]):
    function = relay.create_executor("graph", mod, target="llvm").evaluate()
    actual = function(**inputs).numpy()
expected = np.array([[[[[1.04], [1.4]], [[1.04], [1.4]]], [[[1.04], [1.4]], [[1.04], [1.4]]]]],
                    "float32")
np.testing.assert_allclose(actual, expected, rtol=0, atol=4e-06)
