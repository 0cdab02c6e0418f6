import numpy as np
import tvm
from tvm import relax
from tvm.script import relax as R
from tvm.script import ir as I

@I.ir_module
class Module:
    @R.function
    def main(x: R.Tensor((1, 2, 2), dtype="float32"), y: R.Tensor((1, 2, 1), dtype="int32"),
             z: R.Tensor((1, 2, 1), dtype="float32")) -> R.Tensor((1, 2, 2), dtype="float32"):
        with R.dataflow():
            lv = R.scatter_elements(x, y, z, axis=0, reduction="update")
            gv = lv
            R.output(gv)
        return gv

inputs = [np.array([[[1.0, 2.0], [3.0, 4.0]]], "float32"), np.array([[[0], [0]]], "int32"),
          np.array([[[1.0], [2.0]]], "float32")]
with tvm.transform.PassContext(opt_level=3):
    vm = relax.VirtualMachine(relax.build(Module, "llvm"), tvm.cpu())
    actual = vm["main"](*map(tvm.runtime.tensor, inputs)).numpy()
expected = np.array([[[1.0, 2.0], [2.0, 4.0]]], "float32")
np.testing.assert_allclose(actual, expected, rtol=0, atol=5e-06)
