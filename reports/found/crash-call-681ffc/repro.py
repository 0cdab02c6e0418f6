from tvm import relax
from tvm.script import relax as R
from tvm.script import ir as I

@I.ir_module
class Module:
    @R.function(private=True)
    def out_f(out_p0: R.Tensor((), dtype="bool"), out_p1: R.Tensor((1,), dtype="bool"),
              out_p2: R.Tensor((1,), dtype="bool")) -> R.Tuple(R.Tensor((), dtype="bool"),
            R.Tensor((1,), dtype="bool"), R.Tensor((1,), dtype="bool"),
            R.Tensor((1,), dtype="bool")):
        if out_p0:
            gv: R.Tensor((1,), dtype="bool") = out_p1
        else:
            gv: R.Tensor((1,), dtype="bool") = out_p2
        return (out_p0, out_p1, out_p2, gv)

    @R.function
    def main(x: R.Tensor((), dtype="bool"), y: R.Tensor((1,), dtype="bool"),
             z: R.Tensor((1,), dtype="bool"),
             x4: R.Tensor((1,), dtype="bool")) -> R.Tuple(R.Tensor((1,), dtype="bool"),
            R.Tensor((1,), dtype="bool")):
        cls = Module
        with R.dataflow():
            lv = R.logical_not(x4)
            lv1: R.Tuple(R.Tensor((), dtype="bool"), R.Tensor((1,), dtype="bool"),
                         R.Tensor((1,), dtype="bool"), R.Tensor((1,), dtype="bool")) = cls.out_f(x,
                    z, y)
            lv2 = lv1[3]
            gv1 = lv, lv2
            R.output(gv1)
        return gv1

mod = relax.transform.InlinePrivateFunctions()(Module)
relax.analysis.well_formed(mod)
