import numpy as np
import tvm
from tvm import relax
from tvm.script import relax as R
from tvm.script import ir as I

@I.ir_module
class Module:
    @R.function
    def main(x: R.Tensor((1, 1, 1, 1, 2), dtype="float32"),
             y: R.Tensor((1, 2, 1, 1, 1), dtype="float32")) -> R.Tensor((1, 1, 1, 1, 1),
            dtype="float32"):
        with R.dataflow():
            lv = R.nn.conv3d(x, y, strides=[1, 1, 1], padding=[0, 0, 0, 0, 0, 0],
                             dilation=[1, 1, 1], groups=1, data_layout="WNDCH",
                             kernel_layout="DHWIO", out_layout="WNDCH", out_dtype=None)
            gv = lv
            R.output(gv)
        return gv

inputs = [np.array([[[[[1.0, 2.0]]]]], "float32"), np.array([[[[[1.0]]], [[[2.0]]]]], "float32")]
with tvm.transform.PassContext(opt_level=3):
    vm = relax.VirtualMachine(relax.build(Module, "llvm"), tvm.cpu())
    vm["main"](*map(tvm.runtime.tensor, inputs))
