import numpy as np
import tvm
from tvm import relax
from tvm.script import relax as R
from tvm.script import ir as I
from tvm.script import tirx as T

@I.ir_module
class Module:
    @R.function
    def main(x: R.Tensor((1, 2, 1, 1, 1), dtype="float32")) -> R.Tensor((1, 2, 2, 2, 1),
            dtype="float32"):
        with R.dataflow():
            lv = R.image.resize3d(x, R.shape([2, 2, 2]),
                                  roi=[T.float32(-0.08), T.float32(0.4), T.float32(0.7),
                                       T.float32(0.9), T.float32(0.8), T.float32(0.7)],
                                  layout="NDHWC", method="linear",
                                  coordinate_transformation_mode="tf_crop_and_resize",
                                  rounding_method="", cubic_alpha=-0.75, cubic_exclude=0,
                                  extrapolation_value=0.0, out_dtype=None)
            gv = lv
            R.output(gv)
        return gv

inputs = [np.array([[[[[1.0]]], [[[2.0]]]]], "float32")]
with tvm.transform.PassContext(opt_level=3):
    vm = relax.VirtualMachine(relax.build(Module, "llvm"), tvm.cpu())
    actual = vm["main"](*map(tvm.runtime.tensor, inputs)).numpy()
expected = np.array([[[[[0.0], [0.0]], [[0.0], [0.0]]], [[[1.9], [1.9]], [[1.9], [1.9]]]]],
                    "float32")
np.testing.assert_allclose(actual, expected, rtol=0, atol=5e-06)
