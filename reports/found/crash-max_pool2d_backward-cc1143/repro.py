import numpy as np
import tvm
from tvm import relax
from tvm.script import relax as R
from tvm.script import ir as I

@I.ir_module
class Module:
    @R.function
    def main(x: R.Tensor((1, 1, 1, 1), dtype="bfloat16"),
             y: R.Tensor((1, 1, 1, 1), dtype="bfloat16")) -> R.Tensor((1, 1, 1, 1),
            dtype="bfloat16"):
        with R.dataflow():
            lv = R.grad.max_pool2d_backward(y, x, pool_size=[1, 1], strides=[1, 1], dilation=[1, 1],
                                            padding=[0, 0, 0, 0], ceil_mode=False,
                                            count_include_pad=False, layout="NCHW",
                                            out_layout="NCHW")
            gv = lv
            R.output(gv)
        return gv

inputs = [np.array([[[[1.0]]]], "bfloat16"), np.array([[[[1.0]]]], "bfloat16")]
with tvm.transform.PassContext(opt_level=3):
    vm = relax.VirtualMachine(relax.build(Module, "llvm"), tvm.cpu())
    vm["main"](*map(tvm.runtime.tensor, inputs))
