# Relax: crash in image.grid_sample (float32, padding_mode): Divide by zero
import numpy as np
import tvm
from tvm import relax

inputs = {
    "x": np.array([[[[[1.0]]]]], "float32"),
    "y": np.array([[[[[1.0]]], [[[2.0]]], [[[3.0]]]]], "float32"),
}
x = relax.Var("x", relax.TensorType([1, 1, 1, 1, 1], "float32"))
y = relax.Var("y", relax.TensorType([1, 3, 1, 1, 1], "float32"))
bb = relax.BlockBuilder()
with bb.function("main", [x, y]):
    with bb.dataflow():
        out = bb.emit(relax.op.image.grid_sample(x, y, method="bilinear", layout="NCDHW", padding_mode="reflection", align_corners=True))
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


for executor in ["bytecode", "compiled", "fused-bytecode", "fused-compiled"]:
    run(executor)
