# Relax: wrong result in image.resize2d (uint64)
import numpy as np
import tvm
from tvm import relax

inputs = {"x": np.array([[[[18446744073709551614]]]], "uint64")}
x = relax.Var("x", relax.TensorType([1, 1, 1, 1], "uint64"))
bb = relax.BlockBuilder()
with bb.function("main", [x]):
    with bb.dataflow():
        out = bb.emit(relax.op.image.resize2d(x, size=[1, 1], layout="NCHW", method="nearest_neighbor", coordinate_transformation_mode="half_pixel", rounding_method="round_prefer_floor", cubic_alpha=-0.5, cubic_exclude=0, extrapolation_value=0.0))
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


expected = np.array([[[[18446744073709551614]]]], "uint64")
for executor in ["bytecode", "compiled", "fused-bytecode", "fused-compiled"]:
    actual = run(executor).numpy()
    np.testing.assert_array_equal(actual, expected, err_msg=executor)
