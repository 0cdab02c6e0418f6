import numpy as np
import tvm
from tvm import relax
from tvm.script import ir as I
from tvm.script import relax as R

@I.ir_module
class Module:
    @R.function
    def main(x: R.Tensor((2,), dtype="float32")) -> R.Tensor((2,), dtype="float32"):
        with R.dataflow():
            lv = R.astype(x, dtype="int8")
            lv1 = R.astype(lv, dtype="float32")
            gv = lv1
            R.output(gv)
        return gv

inputs = [np.array([17185890000.0, 2148037000.0], "float32")]
with tvm.transform.PassContext(opt_level=3):
    vm = relax.VirtualMachine(relax.build(Module, "llvm"), tvm.cpu())
    expected = vm["main"](*map(tvm.runtime.tensor, inputs)).numpy()
    fused = relax.get_pipeline("zero")(Module)
    vm = relax.VirtualMachine(relax.build(fused, "llvm"), tvm.cpu())
    actual = vm["main"](*map(tvm.runtime.tensor, inputs)).numpy()
np.testing.assert_equal(actual, expected)
