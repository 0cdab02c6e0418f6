import os
import numpy as np
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
x = relay.var("x", shape=[1, 1, 1, 2, 1], dtype="float32")
out = relay.image.resize2d(x, size=[1, 4], layout="NCHW1c", method="nearest_neighbor",
                           coordinate_transformation_mode="asymmetric", rounding_method="ceil")
mod = tvm.IRModule.from_expr(relay.Function([x], out))
inputs = {"x": np.array([[[[[1.0], [2.0]]]]], "float32")}
with tvm.transform.PassContext(opt_level=3):
    function = relay.create_executor("graph", mod, target="llvm").evaluate()
    actual = function(**inputs).numpy()
expected = np.array([[[[[1.0], [2.0], [2.0], [2.0]]]]], "float32")
np.testing.assert_allclose(actual, expected, rtol=0, atol=4e-06)
