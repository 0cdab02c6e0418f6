from tvm import relax
from tvm.script import relax as R
from tvm.script import ir as I

@I.ir_module
class Module:
    @R.function
    def main(x: R.Tensor((1, 1), dtype="float32"), y: R.Tensor((1,), dtype="float32"),
             z: R.Tensor((1,), dtype="float32"),
             x4: R.Tensor((1,), dtype="float32")) -> R.Tensor((1,), dtype="float32"):
        with R.dataflow():
            lv = R.nn.batch_norm(x, y, y, z, x4, axis=-1, epsilon=1e-05, center=True, scale=True,
                                 momentum=0.1, training=True)
            lv1 = lv[2]
            gv = lv1
            R.output(gv)
        return gv

relax.transform.DecomposeOpsForTraining()(Module)
