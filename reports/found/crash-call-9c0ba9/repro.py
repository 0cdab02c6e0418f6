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
        return gv1

mod = relax.transform.LambdaLift()(Module)
relax.analysis.well_formed(mod)
mod = relax.transform.InlinePrivateFunctions()(mod)
relax.analysis.well_formed(mod)
