import numpy as np
import tvm
from tvm import relax
from tvm.script import relax as R
from tvm.script import ir as I

@I.ir_module
class Module:
    @R.function
    def main(x: R.Tensor((1,), dtype="float32"),
             y: R.Tensor((1,), dtype="float32")) -> R.Tensor((1,), dtype="float32"):
        # from tvm.script import relax as R
        
        @R.function
        def gv(out_p0: R.Tensor((1,), dtype="float32")) -> R.Tensor((1,), dtype="float32"):
            return y

        gv1: R.Tensor((1,), dtype="float32") = gv(x)
        return gv1

mod = relax.transform.LambdaLift()(Module)
relax.analysis.well_formed(mod)
inputs = [np.array([1.0], "float32"), np.array([1.0], "float32")]
with tvm.transform.PassContext(opt_level=3):
    fused = relax.get_pipeline("zero")(mod)
    vm = relax.VirtualMachine(relax.build(fused, "llvm"), tvm.cpu())
    vm["main"](*map(tvm.runtime.tensor, inputs))
