from tvm import relax
from tvm.script import relax as R
from tvm.script import ir as I
from tvm.script import tirx as T

@I.ir_module
class Module:
    @R.function
    def main(x: R.Tensor((1,), dtype="float32")) -> R.Tensor((1,), dtype="float32"):
        d0 = T.int64()
        with R.dataflow():
            lv = R.negative(x)
            lv1 = R.match_cast(R.shape_of(x), R.Shape([d0]))
            lv2 = R.match_cast(R.reshape(lv, R.shape([d0])), R.Tensor((1,), dtype="float32"))
            lv3 = lv2
            gv = lv3
            R.output(gv)
        return gv

mod = relax.transform.LegalizeOps()(Module)
relax.analysis.well_formed(mod)
mod = relax.transform.AnnotateTIROpPattern()(mod)
relax.analysis.well_formed(mod)
mod = relax.transform.FuseOps()(mod)
relax.analysis.well_formed(mod)
