from tvm import relax
from tvm.script import relax as R
from tvm.script import ir as I

@I.ir_module
class Module:
    @R.function
    def main(x: R.Tensor((1,), dtype="float32")) -> R.Tensor((1,), dtype="float32"):
        with R.dataflow():
            lv = R.negative(x)
            lv1 = R.add(R.const(1.0, "float32"), lv)
            gv = lv1
            R.output(gv)
        return gv

relax.transform.DataflowUseInplaceCalls()(Module)
