import numpy as np
import tvm
from tvm import relax
from tvm.script import relax as R
from tvm.script import ir as I
from tvm.script import tirx as T

@I.ir_module
class Module:
    @R.function
    def main(x: R.Tensor((1, 1, 1, 1, 1), dtype="int32")) -> R.Tensor((1, 1, 1, 1, 1),
            dtype="int32"):
        with R.dataflow():
            lv = R.image.resize3d(x, R.shape([1, 1, 1]),
                                  roi=[T.float32(0.0), T.float32(0.0), T.float32(0.0),
                                       T.float32(0.0), T.float32(0.0), T.float32(0.0)],
                                  layout="NCDHW", method="nearest_neighbor",
                                  coordinate_transformation_mode="half_pixel",
                                  rounding_method="floor", cubic_alpha=-0.75, cubic_exclude=0,
                                  extrapolation_value=0.0, out_dtype=None)
            gv = lv
            R.output(gv)
        return gv

inputs = [np.array([[[[[-2147483647]]]]], "int32")]
with tvm.transform.PassContext(opt_level=3):
    vm = relax.VirtualMachine(relax.build(Module, "llvm"), tvm.cpu())
    actual = vm["main"](*map(tvm.runtime.tensor, inputs)).numpy()
expected = np.array([[[[[-2147483647]]]]], "int32")
np.testing.assert_array_equal(actual, expected)
