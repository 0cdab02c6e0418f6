import numpy as np
import tvm
from tvm import relax
from tvm.script import relax as R
from tvm.script import ir as I

@I.ir_module
class Module:
    @R.function
    def main(x: R.Tensor((2, 1), dtype="float32"), y: R.Tensor((2,), dtype="float32"),
             z: R.Tensor((2,), dtype="float32")) -> R.Tensor((2, 1), dtype="float32"):
        with R.dataflow():
            lv = R.nn.layer_norm(x, y, z, axes=[0], epsilon=1e-05, center=True, scale=True)
            gv = lv
            R.output(gv)
        return gv

mod = relax.transform.DecomposeOpsForTraining()(Module)
relax.analysis.well_formed(mod)
inputs = [np.array([[1.0], [2.0]], "float32"), np.array([1.0, 2.0], "float32"),
          np.array([1.0, 2.0], "float32")]
with tvm.transform.PassContext(opt_level=3):
    vm = relax.VirtualMachine(relax.build(mod, "llvm"), tvm.cpu())
    actual = vm["main"](*map(tvm.runtime.tensor, inputs)).numpy()
assert actual.shape == (2, 1), actual.shape
