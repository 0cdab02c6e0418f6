import numpy as np
import tvm
from tvm import relax
from tvm.script import relax as R
from tvm.script import ir as I

@I.ir_module
class Module:
    @R.function
    def main(x: R.Tensor((1,), dtype="float32")) -> R.Tensor((), dtype="int64"):
        with R.dataflow():
            lv = R.argmin(x, axis=None, keepdims=False)
            gv = lv
            R.output(gv)
        return gv

inputs = [np.array([3.4028235e+38], "float32")]
with tvm.transform.PassContext(opt_level=3):
    vm = relax.VirtualMachine(relax.build(Module, "llvm"), tvm.cpu())
    actual = vm["main"](*map(tvm.runtime.tensor, inputs)).numpy()
expected = np.array(0, "int64")
np.testing.assert_array_equal(actual, expected)
