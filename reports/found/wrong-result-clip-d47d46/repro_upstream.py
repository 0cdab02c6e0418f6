# fused-inlined: wrong result in clip after cast (uint32)
import contextlib
import numpy as np
import tvm
from tvm import relax

inputs = {"x": np.array([4294960155], "uint32")}
x = relax.Var("x", relax.TensorType([1], "uint32"))
bb = relax.BlockBuilder()
with bb.function("main", [x]):
    with bb.dataflow():
        v1 = bb.emit(relax.op.astype(x, dtype="int32"))
        out = bb.emit(relax.op.clip(v1, -128, 255))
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


def inlined(mod):
    """Fuse, and inline each block into its consumer, as GPU schedules and tuning do."""
    mod = relax.get_pipeline('zero')(mod)
    for name, function in mod.functions_items():
        body = function.body
        if isinstance(body, tvm.s_tir.SBlockRealize) and body.block.name_hint == 'root':
            schedule = tvm.s_tir.Schedule(tvm.IRModule({'main': function}))
            for block in schedule.get_child_blocks(schedule.get_sblock('root')):
                with contextlib.suppress(tvm.s_tir.ScheduleError):
                    schedule.compute_inline(block)
            mod[name] = schedule.mod['main']
    return mod


def run(executor):
    with tvm.transform.PassContext(opt_level=3):
        if executor == "fused-inlined":
            return compiled(inlined(mod), "bytecode", "llvm")(*args)
        return compiled(mod, executor, "llvm")(*args)


expected = np.array([-128], "int32")
for executor in ["bytecode", "compiled", "fused-bytecode", "fused-compiled", "fused-inlined"]:
    actual = run(executor).numpy()
    np.testing.assert_array_equal(actual, expected, err_msg=executor)
