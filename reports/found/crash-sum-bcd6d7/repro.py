import contextlib
import numpy as np
import tvm
from tvm import relax
from tvm.script import relax as R
from tvm.script import ir as I

@I.ir_module
class Module:
    @R.function
    def main(x: R.Tensor((1,), dtype="float32")) -> R.Tensor((), dtype="float32"):
        with R.dataflow():
            lv = R.sum(x, axis=None, keepdims=False)
            gv = lv
            R.output(gv)
        return gv

inputs = [np.array([1.0], "float32")]
with tvm.transform.PassContext(opt_level=3):
    fused = relax.get_pipeline("zero")(Module)
    fused = fused.clone()
    for name, function in fused.functions_items():
        if hasattr(function.body, "block") and function.body.block.name_hint == "root":
            schedule = tvm.s_tir.Schedule(tvm.IRModule({"main": function}))
            with contextlib.suppress(tvm.s_tir.ScheduleError, IndexError, ValueError):  # No fit.
                block = schedule.get_child_blocks(schedule.get_sblock("root"))[-1]
                schedule.cache_write(block, 0, "global")
            with contextlib.suppress(tvm.s_tir.ScheduleError, IndexError, ValueError):  # No fit.
                block = schedule.get_child_blocks(schedule.get_sblock("root"))[-2]
                loops = schedule.get_loops(block)
                schedule.rfactor(loops[-1], 0)
            fused[name] = schedule.mod["main"]
    vm = relax.VirtualMachine(relax.build(fused, "llvm"), tvm.cpu())
    vm["main"](*map(tvm.runtime.tensor, inputs))
