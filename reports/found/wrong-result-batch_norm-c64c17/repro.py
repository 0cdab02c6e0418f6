# Relax: wrong dtype in nn.batch_norm (float16)
import numpy as np
import tvm
from tvm import relax

inputs = {
    "x": np.array([1.0], "float16"),
    "y": np.array([1.0], "float16"),
    "z": np.array([1.0], "float16"),
    "x4": np.array([1.0], "float16"),
    "x5": np.array([1.0], "float16"),
}
x = relax.Var("x", relax.TensorType([1], "float16"))
y = relax.Var("y", relax.TensorType([1], "float16"))
z = relax.Var("z", relax.TensorType([1], "float16"))
x4 = relax.Var("x4", relax.TensorType([1], "float16"))
x5 = relax.Var("x5", relax.TensorType([1], "float16"))
bb = relax.BlockBuilder()
with bb.function("main", [x, y, z, x4, x5]):
    with bb.dataflow():
        out = bb.emit(relax.op.nn.batch_norm(y, x5, x, z, x4, axis=0, epsilon=1e-05, center=True, scale=True, training=False)[0])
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


expected = np.array([1.0], "float16")
for executor in ["bytecode", "compiled", "fused-bytecode", "fused-compiled"]:
    actual = run(executor).numpy()
    assert actual.dtype == expected.dtype, (executor, actual.dtype)
