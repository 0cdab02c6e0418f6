import numpy as np
import tvm
from tvm import relax
from tvm.script import relax as R
from tvm.script import ir as I

@I.ir_module
class Module:
    @R.function
    def main(x: R.Tensor((4, 1, 1, 5), dtype="float32"),
             y: R.Tensor((1, 5), dtype="float32")) -> R.Tensor((1, 1, 1, 1), dtype="float32"):
        with R.dataflow():
            lv = R.vision.roi_pool(x, y, pooled_size=[1, 1], spatial_scale=1.0, layout="NCHW")
            gv = lv
            R.output(gv)
        return gv

inputs = [np.array([[[[2.0, -3.4028235e+38, 0.0, -1.0, 2.0]]], [[[0.0, -0.0, -4.0, 4.0, -3.0]]],
                    [[[2.0, 4.0, -2.0, -1.0, -3.4028235e+38]]],
                    [[[3.0, 1.0, 0.0, 0.0, float("-inf")]]]], "float32"),
          np.array([[3.0, 4.0, 0.0, 5.0, 1.0]], "float32")]
with tvm.transform.PassContext(opt_level=3):
    vm = relax.VirtualMachine(relax.build(Module, "llvm"), tvm.cpu())
    actual = vm["main"](*map(tvm.runtime.tensor, inputs)).numpy()
expected = np.array([[[[float("-inf")]]]], "float32")
np.testing.assert_array_equal(actual, expected)
