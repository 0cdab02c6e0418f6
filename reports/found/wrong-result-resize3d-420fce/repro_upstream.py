# Relax: wrong result in image.resize3d (float32, layout)
import numpy as np
import tvm
from tvm import relax

inputs = {"x": np.array([[[[[1.0], [2.0]]]]], "float32")}
x = relax.Var("x", relax.TensorType([1, 1, 1, 2, 1], "float32"))
bb = relax.BlockBuilder()
with bb.function("main", [x]):
    with bb.dataflow():
        out = bb.emit(relax.op.image.resize3d(x, size=[2, 2, 2], roi=[0.7029702970297029, 0.36633663366336633, 0.039603960396039604, 1.1386138613861385, 0.48514851485148514, 0.40594059405940597], layout="NDHWC", method="linear", coordinate_transformation_mode="tf_crop_and_resize", cubic_alpha=-0.5, cubic_exclude=0, extrapolation_value=0.0))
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


expected = np.array([[[[[1.039604], [1.4059407]], [[1.039604], [1.4059407]]], [[[1.039604], [1.4059407]], [[1.039604], [1.4059407]]]]], "float32")
for executor in ["bytecode", "compiled", "fused-bytecode", "fused-compiled"]:
    actual = run(executor).numpy()
    np.testing.assert_allclose(actual, expected, rtol=0, atol=4.1e-06, err_msg=executor)
