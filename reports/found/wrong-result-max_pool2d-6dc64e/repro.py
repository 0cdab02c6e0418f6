import numpy as np
import tvm
from tvm import relax
from tvm.script import relax as R
from tvm.script import ir as I

@I.ir_module
class Module:
    @R.function
    def main(x: R.Tensor((1, 1, 1, 1, 3), dtype="float32")) -> R.Tensor((1, 1, 1, 1, 3),
            dtype="float32"):
        with R.dataflow():
            lv = R.nn.max_pool2d(x, pool_size=[1, 1], strides=[1, 1], dilation=[1, 1],
                                 padding=[0, 0, 0, 0], ceil_mode=False, count_include_pad=False,
                                 layout="NCHW3c", out_layout="NCHW3c")
            gv = lv
            R.output(gv)
        return gv

inputs = [np.array([[[[[0.0, float("-inf"), -1.0]]]]], "float32")]
with tvm.transform.PassContext(opt_level=3):
    vm = relax.VirtualMachine(relax.build(Module, "llvm"), tvm.cpu())
    actual = vm["main"](*map(tvm.runtime.tensor, inputs)).numpy()
expected = np.array([[[[[0.0, float("-inf"), -1.0]]]]], "float32")
np.testing.assert_array_equal(actual, expected)
