from tvm import relax
from tvm.script import relax as R
from tvm.script import ir as I

@I.ir_module
class Module:
    @R.function
    def main(x: R.Tensor((1,), dtype="float32"), y: R.Tensor((1,), dtype="float32")) -> R.Tensor((),
            dtype="float32"):
        with R.dataflow():
            lv = R.matmul(x, y, out_dtype=None)
            lv1 = R.match_cast(lv, R.Tensor((), dtype="float32"))
            lv2 = lv1
            lv3 = R.add(lv2, lv)
            gv = lv3
            R.output(gv)
        return gv

mod = relax.transform.FuseOpsByPattern([("biased",
                                         relax.dpl.make_fused_bias_activation_pattern("relax.matmul",
        with_bias=True))], bind_constants=False)(Module)
relax.analysis.well_formed(mod)
