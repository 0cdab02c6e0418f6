import numpy as np
import tvm
from tvm import relax
from tvm.script import relax as R
from tvm.script import ir as I

@I.ir_module
class Module:
    @R.function
    def main(x: R.Tensor((1, 1), dtype="float32"),
             y: R.Tensor((1,), dtype="float32")) -> R.Tensor((1, 1), dtype="float32"):
        with R.dataflow():
            lv = R.nn.group_norm(x, y, y, num_groups=1, channel_axis=0, axes=[1], epsilon=1e-05,
                                 center=False, scale=True)
            gv = lv
            R.output(gv)
        return gv

inputs = [np.array([[1.0]], "float32"), np.array([1.0], "float32")]
with tvm.transform.PassContext(opt_level=3):
    vm = relax.VirtualMachine(relax.build(Module, "llvm"), tvm.cpu())
    actual = vm["main"](*map(tvm.runtime.tensor, inputs)).numpy()
expected = np.array([[0.0]], "float32")
np.testing.assert_allclose(actual, expected, rtol=0, atol=0.0004)
