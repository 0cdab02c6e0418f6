from tvm import relax
from tvm.script import relax as R
from tvm.script import ir as I

@I.ir_module
class Module:
    @R.function
    def main(x: R.Tensor((1,), dtype="float32"), y: R.Tensor((1,), dtype="float32"),
             z: R.Tensor((), dtype="float32")) -> R.Tensor((), dtype="float32"):
        with R.dataflow():
            lv = R.add(z, x)
            lv1 = R.matmul(y, lv, out_dtype=None)
            gv = lv1
            R.output(gv)
        return gv

relax.transform.ExpandMatmulOfSum()(Module)
