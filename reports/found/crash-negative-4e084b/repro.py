import numpy as np
import tvm
from tvm import relax
from tvm.script import relax as R
from tvm.script import ir as I

@I.ir_module
class Module:
    @R.function
    def main(x: R.Tensor((1,), dtype="float32")) -> R.Tensor((1,), dtype="float32"):
        # from tvm.script import relax as R
        
        @R.function
        def gv() -> R.Tensor((1,), dtype="float32"):
            return x

        gv1: R.Tensor((1,), dtype="float32") = gv()
        with R.dataflow():
            lv = R.negative(gv1)
            gv2 = lv
            R.output(gv2)
        return gv2

mod = relax.transform.LambdaLift()(Module)
relax.analysis.well_formed(mod)
inputs = [np.array([1.0], "float32")]
with tvm.transform.PassContext(opt_level=3):
    vm = relax.VirtualMachine(relax.build(mod, "llvm"), tvm.cpu())
    vm["main"](*map(tvm.runtime.tensor, inputs))
