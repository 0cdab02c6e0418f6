# Relax: wrong result in nn.instance_norm (float32, center)
import numpy as np
import tvm
from tvm import relax

inputs = {
    "x": np.array([1.0], "float32"),
    "y": np.array([[[1.0]]], "float32"),
}
x = relax.Var("x", relax.TensorType([1], "float32"))
y = relax.Var("y", relax.TensorType([1, 1, 1], "float32"))
bb = relax.BlockBuilder()
with bb.function("main", [x, y]):
    with bb.dataflow():
        out = bb.emit(relax.op.nn.instance_norm(y, x, x, channel_axis=1, axes=[2], epsilon=1e-05, center=False, scale=True))
        result = bb.emit_output(out)
    bb.emit_func_output(result)
mod = bb.get()
args = inputs.values()


def compiled(mod, executor, target):
    if executor.startswith('fused-'):
        mod = relax.get_pipeline('zero')(mod)
    built = relax.build(mod, target, exec_mode=executor.removeprefix('fused-'))
    main = relax.VirtualMachine(built, tvm.cpu())['main']
    return lambda *args: main(*map(tvm.runtime.tensor, args))


def run(executor):
    with tvm.transform.PassContext(opt_level=3):
        return compiled(mod, executor, "llvm")(*args)


expected = np.array([[[0.0]]], "float32")
for executor in ["bytecode", "compiled", "fused-bytecode", "fused-compiled"]:
    actual = run(executor).numpy()
    np.testing.assert_allclose(actual, expected, rtol=0, atol=0.00033, err_msg=executor)
