from tvm import relax
from tvm.script import relax as R
from tvm.script import ir as I

@I.ir_module
class Module:
    @R.function
    def main(x: R.Tensor((1, 1), dtype="float32"), y: R.Tensor((1,), dtype="float32"),
             z: R.Tensor((2, 1), dtype="float32"),
             x4: R.Tensor((1,), dtype="float32")) -> R.Tuple(R.Tensor((1,), dtype="float32"),
            R.Tensor((2, 1), dtype="float32")):
        with R.dataflow():
            lv = R.add(x, y)
            lv1 = R.matmul(z, lv, out_dtype=None)
            gv = x4, lv1
            R.output(gv)
        return gv

mod = relax.transform.ExpandMatmulOfSum()(Module)
relax.analysis.well_formed(mod)
