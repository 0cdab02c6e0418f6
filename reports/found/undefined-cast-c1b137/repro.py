# executors disagree on undefined behaviour: cast
import numpy as np
import tvm
from tvm import relax

inputs = {"x": np.array([17185890000.0, 2148037000.0], "float32")}
x = relax.Var("x", relax.TensorType([2], "float32"))
bb = relax.BlockBuilder()
with bb.function("main", [x]):
    with bb.dataflow():
        v1 = bb.emit(relax.op.astype(x, dtype="int8"))
        out = bb.emit(relax.op.astype(v1, dtype="float32"))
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


results = [run(executor).numpy() for executor in ["bytecode", "compiled", "fused-bytecode", "fused-compiled"]]
for actual in results[1:]:
    np.testing.assert_equal(actual, results[0])
