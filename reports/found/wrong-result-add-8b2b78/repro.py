import numpy as np
import tvm
from tvm import relax
from tvm.script import relax as R
from tvm.script import ir as I

@I.ir_module
class Module:
    @R.function
    def main(x: R.Tensor((1,), dtype="float32"),
             y: R.Tensor((1,), dtype="float32")) -> R.Tuple(R.Tensor((1,), dtype="float32"),
            R.Tensor((1,), dtype="float32")):
        with R.dataflow():
            lv = R.astype(x, dtype="float32")
            lv1 = R.add(lv, y)
            gv = lv1, x
            R.output(gv)
        return gv

mod = relax.transform.DataflowUseInplaceCalls()(Module)
relax.analysis.well_formed(mod)
inputs = [np.array([1.0], "float32"), np.array([1.0], "float32")]
with tvm.transform.PassContext(opt_level=3):
    fused = relax.get_pipeline("zero")(mod)
    vm = relax.VirtualMachine(relax.build(fused, "llvm"), tvm.cpu())
    right = vm["main"](*map(tvm.runtime.tensor, inputs))[1].numpy()
    vm = relax.VirtualMachine(relax.build(mod, "llvm"), tvm.cpu())
    actual = vm["main"](*map(tvm.runtime.tensor, inputs))[1].numpy()
expected = np.array([1.0], "float32")
np.testing.assert_array_equal(right, expected)  # This passes.
np.testing.assert_array_equal(actual, expected)
