import numpy as np
import tvm
from tvm import relax
from tvm.script import relax as R
from tvm.script import ir as I

@I.ir_module
class Module:
    @R.function
    def main(x: R.Tensor((3,), dtype="bfloat16")) -> R.Tensor((), dtype="int64"):
        with R.dataflow():
            lv = R.median(x, axis=[0], keepdims=False)
            lv1 = lv[1]
            gv = lv1
            R.output(gv)
        return gv

inputs = [np.array([-1.0, -2.0, -3.0], "bfloat16")]
expected = np.array(1, "int64")
for _ in range(10):  # The fault comes and goes.
    with tvm.transform.PassContext(opt_level=3):
        vm = relax.VirtualMachine(relax.build(Module, "llvm"), tvm.cpu())
        actual = vm["main"](*map(tvm.runtime.tensor, inputs)).numpy()
        again = vm["main"](*map(tvm.runtime.tensor, inputs)).numpy()
    np.testing.assert_array_equal(actual, expected)
    np.testing.assert_array_equal(again, expected)
