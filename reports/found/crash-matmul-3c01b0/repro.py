from tvm import relax
from tvm.script import relax as R
from tvm.script import ir as I

@I.ir_module
class Module:
    @R.function
    def main(x: R.Tensor((1,), dtype="float32"), y: R.Tensor((1, 1), dtype="float32"),
             z: R.Tensor((1, 1), dtype="float32")) -> R.Tuple(R.Tensor((1,), dtype="float32"),
            R.Tensor((1,), dtype="float32")):
        with R.dataflow():
            lv = R.matmul(x, y, out_dtype=None)
            lv1 = R.matmul(x, z, out_dtype=None)
            gv = lv, lv1
            R.output(gv)
        return gv

relax.transform.CombineParallelMatmul()(Module)
