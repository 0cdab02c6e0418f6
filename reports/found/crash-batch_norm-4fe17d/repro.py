import numpy as np
import tvm
from tvm import relax
from tvm.script import relax as R
from tvm.script import ir as I

@I.ir_module
class Module:
    @R.function
    def main(x: R.Tensor((1,), dtype="float32"), y: R.Tensor((1,), dtype="float32"),
             z: R.Tensor((1,), dtype="float32"), x4: R.Tensor((1, 1), dtype="float32"),
             x5: R.Tensor((1,), dtype="float32")) -> R.Tensor((1, 1), dtype="float32"):
        with R.dataflow():
            lv = R.nn.batch_norm(x4, y, z, x5, x, axis=-1, epsilon=1e-05, center=True, scale=True,
                                 momentum=0.1, training=True)
            lv1 = lv[0]
            gv = lv1
            R.output(gv)
        return gv

inputs = [np.array([1.0], "float32"), np.array([1.0], "float32"), np.array([1.0], "float32"),
          np.array([[1.0]], "float32"), np.array([1.0], "float32")]
with tvm.transform.PassContext(opt_level=3):
    vm = relax.VirtualMachine(relax.build(Module, "llvm"), tvm.cpu())
    vm["main"](*map(tvm.runtime.tensor, inputs))
