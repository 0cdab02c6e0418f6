import numpy as np
import tvm
from tvm import relax
from tvm.script import relax as R
from tvm.script import ir as I

@I.ir_module
class Module:
    @R.function
    def main(x: R.Tensor((1,), dtype="int32"), y: R.Tensor((1,), dtype="int32"),
             z: R.Tensor((1,), dtype="int32")) -> R.Tensor((), dtype="int64"):
        with R.dataflow():
            lv = R.add(y, z)
            lv1 = R.matmul(x, lv, out_dtype="int64")
            gv = lv1
            R.output(gv)
        return gv

mod = relax.transform.ExpandMatmulOfSum()(Module)
relax.analysis.well_formed(mod)
inputs = [np.array([1], "int32"), np.array([1], "int32"), np.array([1], "int32")]
with tvm.transform.PassContext(opt_level=3):
    vm = relax.VirtualMachine(relax.build(mod, "llvm"), tvm.cpu())
    actual = vm["main"](*map(tvm.runtime.tensor, inputs)).numpy()
assert actual.dtype == "int64", actual.dtype
