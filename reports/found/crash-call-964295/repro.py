from tvm import relax
from tvm.script import relax as R
from typing import TypeVar
from tvm.script import ir as I

out_p0_0 = TypeVar("out_p0_0")
@I.ir_module
class Module:
    @R.function(private=True)
    def out_f(out_p0: R.Tensor((out_p0_0,), dtype="float32"),
              out_p1: R.Tensor((), dtype="float32")) -> R.Tensor((out_p0_0,), dtype="float32"):
        with R.dataflow():
            lv = R.add(out_p0, out_p1)
            gv = lv
            R.output(gv)
        return gv

    @R.function
    def main(x: R.Tensor((1,), dtype="float32"), y: R.Tensor((), dtype="float32")) -> R.Tensor((1,),
            dtype="float32"):
        cls = Module
        with R.dataflow():
            lv1: R.Tensor((1,), dtype="float32") = cls.out_f(x, y)
            gv1 = lv1
            R.output(gv1)
        return gv1

mod = relax.transform.LegalizeOps()(Module)
relax.analysis.well_formed(mod)
mod = relax.transform.InlinePrivateFunctions()(mod)
relax.analysis.well_formed(mod)
