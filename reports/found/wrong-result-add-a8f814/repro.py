import numpy as np
import tvm
from tvm import relax
from tvm.script import relax as R
from tvm.script import ir as I

@I.ir_module
class Module:
    @R.function
    def main(x: R.Tensor((1,), dtype="float32")) -> R.Tuple(R.Tensor((1,), dtype="float32"),
            R.Tensor((1,), dtype="float32")):
        with R.dataflow():
            lv = R.negative(x)
            lv1 = R.astype(lv, dtype="float32")
            lv2 = R.add(lv1, lv)
            gv = lv2, lv1
            R.output(gv)
        return gv

mod = relax.transform.DataflowUseInplaceCalls()(Module)
relax.analysis.well_formed(mod)
inputs = [np.array([1.0], "float32")]
with tvm.transform.PassContext(opt_level=3):
    vm = relax.VirtualMachine(relax.build(mod, "llvm"), tvm.cpu())
    actual = vm["main"](*map(tvm.runtime.tensor, inputs))[1].numpy()
expected = np.array([-1.0], "float32")
np.testing.assert_array_equal(actual, expected)
