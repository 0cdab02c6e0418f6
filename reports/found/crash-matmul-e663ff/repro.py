import numpy as np
import tvm
from tvm import relax
from tvm.script import relax as R
from tvm.script import ir as I

@I.ir_module
class Module:
    @R.function
    def main(x: R.Tensor((1,), dtype="float32"), y: R.Tensor((1,), dtype="float32"),
             z: R.Tensor((1, 1), dtype="float32")) -> R.Tensor((), dtype="float32"):
        with R.dataflow():
            lv = R.matmul(z, x, out_dtype=None)
            lv1 = R.matmul(lv, y, out_dtype=None)
            gv = lv1
            R.output(gv)
        return gv

mod = relax.transform.AdjustMatmulOrder()(Module)
relax.analysis.well_formed(mod)
inputs = [np.array([1.0], "float32"), np.array([1.0], "float32"), np.array([[1.0]], "float32")]
with tvm.transform.PassContext(opt_level=3):
    vm = relax.VirtualMachine(relax.build(mod, "llvm"), tvm.cpu())
    vm["main"](*map(tvm.runtime.tensor, inputs))
