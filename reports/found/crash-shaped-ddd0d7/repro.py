from tvm import relax
from tvm.script import relax as R
from tvm.script import ir as I

@I.ir_module
class Module:
    @R.function
    def main(x: R.Tensor((1,), dtype="float32"),
             y: R.Tensor((1,), dtype="float32")) -> R.Tensor((1,), dtype="float32"):
        gv: R.Shape([1]) = R.shape([1])
        gv1 = R.match_cast(R.broadcast_to(y, gv), R.Tensor((1,), dtype="float32"))
        gv2 = gv1
        return gv2

mod = relax.transform.ConvertToDataflow(min_size=1)(Module)
relax.analysis.well_formed(mod)
