import numpy as np
import tvm
from tvm import relax
from tvm.script import relax as R
from tvm.script import ir as I

@I.ir_module
class Module:
    @R.function
    def main(x: R.Tensor((1, 1, 6, 1), dtype="float32"),
             y: R.Tensor((1, 1, 5, 1), dtype="float32")) -> R.Tensor((1, 1, 6, 1), dtype="float32"):
        with R.dataflow():
            lv = R.grad.max_pool2d_backward(y, x, pool_size=[3, 3], strides=[1, 1], dilation=[1, 1],
                                            padding=[1, 1, 0, 1], ceil_mode=False,
                                            count_include_pad=False, layout="NCHW",
                                            out_layout="NCHW")
            gv = lv
            R.output(gv)
        return gv

inputs = [np.array([[[[-1.0], [-2.0], [-3.0], [-4.0], [-5.0], [-6.0]]]], "float32"),
          np.array([[[[1.0], [2.0], [3.0], [4.0], [5.0]]]], "float32")]
with tvm.transform.PassContext(opt_level=3):
    vm = relax.VirtualMachine(relax.build(Module, "llvm"), tvm.cpu())
    actual = vm["main"](*map(tvm.runtime.tensor, inputs)).numpy()
expected = np.array([[[[3.0], [3.0], [4.0], [5.0], [0.0], [0.0]]]], "float32")
np.testing.assert_allclose(actual, expected, rtol=0, atol=9e-06)
