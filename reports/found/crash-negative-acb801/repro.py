from tvm import relax
from tvm.script import relax as R
from tvm.script import ir as I

@I.ir_module
class Module:
    @R.function
    def main(x: R.Tensor((1,), dtype="float32")) -> R.Tensor((1,), dtype="float32"):
        with R.dataflow():
            lv = R.negative(x)
            lv1 = R.negative(lv)
            gv = lv1
            R.output(gv)
        return gv

mod = relax.transform.LegalizeOps()(Module)
relax.analysis.well_formed(mod)
mod = relax.transform.AnnotateTIROpPattern()(mod)
relax.analysis.well_formed(mod)
mod = relax.transform.FuseOps()(mod)
relax.analysis.well_formed(mod)
relax.transform.FastMathTransform()(mod)
