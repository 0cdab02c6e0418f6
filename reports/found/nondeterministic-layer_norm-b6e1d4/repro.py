import numpy as np
import tvm
from tvm import relax
from tvm.script import relax as R
from tvm.script import ir as I

@I.ir_module
class Module:
    @R.function
    def main(x: R.Tensor((1, 2), dtype="float32"), y: R.Tensor((1, 1, 1, 1, 3), dtype="float32"),
             z: R.Tensor((1, 1, 1, 1, 1), dtype="float32")) -> R.Tensor((1, 1, 1, 1, 2),
            dtype="float32"):
        with R.dataflow():
            lv = R.nn.conv3d(y, z, strides=[1, 1, 2], padding=[0, 0, 0, 0, 0, 0],
                             dilation=[1, 1, 1], groups=1, data_layout="NCDHW",
                             kernel_layout="OIDHW", out_layout="NCDHW", out_dtype=None)
            lv1 = R.nn.layer_norm(lv, x, x, axes=[1, 4], epsilon=1e-05, center=True, scale=True)
            gv = lv1
            R.output(gv)
        return gv

mod = relax.transform.ConvertLayout({"relax.nn.conv1d": ["NWC", "OWI"],
                                     "relax.nn.conv2d": ["NHWC", "OHWI"],
                                     "relax.nn.conv3d": ["NDHWC", "ODHWI"]})(Module)
relax.analysis.well_formed(mod)
inputs = [np.array([[1.0, 2.0]], "float32"), np.array([[[[[1.0, 2.0, 3.0]]]]], "float32"),
          np.array([[[[[1.0]]]]], "float32")]
expected = np.array([[[[[0.0, 4.0]]]]], "float32")
for _ in range(10):  # The fault comes and goes.
    with tvm.transform.PassContext(opt_level=3):
        vm = relax.VirtualMachine(relax.build(mod, "llvm"), tvm.cpu())
        actual = vm["main"](*map(tvm.runtime.tensor, inputs)).numpy()
        again = vm["main"](*map(tvm.runtime.tensor, inputs)).numpy()
    np.testing.assert_allclose(actual, expected, rtol=0, atol=2e-05)
    np.testing.assert_allclose(again, expected, rtol=0, atol=2e-05)
