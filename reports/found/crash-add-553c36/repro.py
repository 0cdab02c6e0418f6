from tvm import relax
from tvm.script import relax as R
from typing import TypeVar
from tvm.script import ir as I

n = TypeVar("n")
@I.ir_module
class Module:
    @R.function
    def main(x: R.Tensor((n, 1), dtype="float32"), y: R.Tensor((1,), dtype="float32"),
             z: R.Tensor((n, 2), dtype="float32"), x4: R.Tensor((1,), dtype="float32"),
             x5: R.Tensor((1,), dtype="float32")) -> R.Tuple(R.Tensor((1,), dtype="float32"),
            R.Tensor((2,), dtype="float32")):
        with R.dataflow():
            lv = x
            lv1 = R.matmul(x5, lv, out_dtype=None)
            lv2 = R.add(lv1, y)
            lv3 = z
            lv4 = R.matmul(x5, lv3, out_dtype=None)
            lv5 = R.add(lv4, x4)
            gv = lv2, lv5
            R.output(gv)
        return gv

relax.transform.CombineParallelMatmul()(Module)
