import numpy as np
import tvm
from tvm import relax
from tvm.script import relax as R
from tvm.script import ir as I

@I.ir_module
class Module:
    @R.function
    def main(x: R.Tensor((1,), dtype="float16"), y: R.Tensor((1,), dtype="float16"),
             z: R.Tensor((1,), dtype="float16"), x4: R.Tensor((1,), dtype="float16"),
             x5: R.Tensor((1,), dtype="float16")) -> R.Tensor((1,), dtype="float16"):
        with R.dataflow():
            lv = R.nn.batch_norm(z, x, y, x4, x5, axis=0, epsilon=1e-05, center=True, scale=True,
                                 momentum=0.1, training=False)
            lv1 = lv[0]
            gv = lv1
            R.output(gv)
        return gv

inputs = [np.array([1.0], "float16"), np.array([1.0], "float16"), np.array([1.0], "float16"),
          np.array([1.0], "float16"), np.array([1.0], "float16")]
with tvm.transform.PassContext(opt_level=3):
    vm = relax.VirtualMachine(relax.build(Module, "llvm"), tvm.cpu())
    actual = vm["main"](*map(tvm.runtime.tensor, inputs)).numpy()
assert actual.dtype == "float16", actual.dtype
