from tvm import relax
from tvm.script import relax as R
from tvm.script import ir as I

@I.ir_module
class Module:
    @R.function
    def main(x: R.Tensor((1, 1), dtype="float32"), y: R.Tensor((1,), dtype="float32"),
             z: R.Tensor((1,), dtype="float32")) -> R.Tensor((1,), dtype="float32"):
        with R.dataflow():
            lv = R.add(x, y)
            lv1 = R.permute_dims(lv, axes=[1, 0])
            lv2 = R.matmul(z, lv1, out_dtype=None)
            gv = lv2
            R.output(gv)
        return gv

relax.transform.ExpandMatmulOfSum()(Module)
