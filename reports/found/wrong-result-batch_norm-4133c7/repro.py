import numpy as np
import tvm
from tvm import relax
from tvm.script import relax as R

x = relax.Var("x", R.Tensor([1, 1, 1, 1], "float32"))
c = relax.const(np.array([[[[1.0]]]], "float32"), "float32")
c2 = relax.const(np.array([1.0], "float32"), "float32")
c3 = relax.const(np.array([1.0], "float32"), "float32")
c4 = relax.const(np.array([1.0], "float32"), "float32")
c5 = relax.const(np.array([1.0], "float32"), "float32")
bb = relax.BlockBuilder()
with bb.function("main", [x]):
    with bb.dataflow():
        v1 = bb.emit(relax.op.nn.conv2d(x, c))
        out_all = bb.emit(relax.op.nn.batch_norm(v1, c2, c3, c4, c5, axis=0, training=False,
                                                 center=False))
        out = bb.emit(out_all[0])
        result = bb.emit_output(out)
    bb.emit_func_output(result)
mod = bb.get()
mod = relax.transform.FoldBatchnormToConv2D()(mod)
relax.analysis.well_formed(mod)
inputs = [np.array([[[[1.0]]]], "float32")]
with tvm.transform.PassContext(opt_level=3):
    vm = relax.VirtualMachine(relax.build(mod, "llvm"), tvm.cpu())
    actual = vm["main"](*map(tvm.runtime.tensor, inputs)).numpy()
expected = np.array([[[[0.0]]]], "float32")
np.testing.assert_allclose(actual, expected, rtol=0, atol=5e-06)
