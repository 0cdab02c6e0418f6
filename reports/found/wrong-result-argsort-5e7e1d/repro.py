import numpy as np
import tvm
from tvm import relax
from tvm.script import relax as R
from tvm.script import ir as I

@I.ir_module
class Module:
    @R.function
    def main(x: R.Tensor((2,), dtype="bfloat16")) -> R.Tensor((2,), dtype="int32"):
        with R.dataflow():
            lv = R.argsort(x, axis=-1, descending=False, dtype="int32")
            gv = lv
            R.output(gv)
        return gv

inputs = [np.array([1.0, 2.0], "bfloat16")]
with tvm.transform.PassContext(opt_level=3):
    vm = relax.VirtualMachine(relax.build(Module, "llvm"), tvm.cpu())
    actual = vm["main"](*map(tvm.runtime.tensor, inputs)).numpy()
expected = np.array([0, 1], "int32")
np.testing.assert_array_equal(actual, expected)
