# Relax: crash in acosh (float16): unknown intrinsic tirx.acosh
import numpy as np
import tvm
from tvm import relax

inputs = {"x": np.array([1.0], "float16")}
x = relax.Var("x", relax.TensorType([1], "float16"))
bb = relax.BlockBuilder()
with bb.function("main", [x]):
    with bb.dataflow():
        out = bb.emit(relax.op.acosh(x))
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
