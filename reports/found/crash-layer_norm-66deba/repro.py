from tvm import relax
from tvm.script import relax as R
from tvm.script import ir as I

@I.ir_module
class Module:
    @R.function
    def main(x: R.Tensor((2, 3), dtype="float32"), y: R.Tensor((2,), dtype="float32"),
             z: R.Tensor((2,), dtype="float32")) -> R.Tensor((2, 3), dtype="float32"):
        with R.dataflow():
            lv = R.nn.layer_norm(x, z, y, axes=[0], epsilon=1e-05, center=True, scale=True)
            gv = lv
            R.output(gv)
        return gv

relax.transform.DecomposeOpsForTraining()(Module)
