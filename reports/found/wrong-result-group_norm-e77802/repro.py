# Relax: wrong result in nn.group_norm (float32, scale)
import numpy as np
import tvm
from tvm import relax

inputs = {
    "x": np.array([[[1.0, 2.0]]], "float32"),
    "y": np.array([-1.0], "float32"),
    "z": np.array([1.0], "float32"),
}
x = relax.Var("x", relax.TensorType([1, 1, 2], "float32"))
y = relax.Var("y", relax.TensorType([1], "float32"))
z = relax.Var("z", relax.TensorType([1], "float32"))
bb = relax.BlockBuilder()
with bb.function("main", [x, y, z]):
    with bb.dataflow():
        out = bb.emit(relax.op.nn.group_norm(x, y, z, channel_axis=1, axes=[2], num_groups=1, epsilon=1e-05, center=True, scale=False))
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


expected = np.array([[[1.99994e-05, 1.99998]]], "float32")
for executor in ["bytecode", "compiled", "fused-bytecode", "fused-compiled"]:
    actual = run(executor).numpy()
    np.testing.assert_allclose(actual, expected, rtol=0, atol=5.8e-06, err_msg=executor)
