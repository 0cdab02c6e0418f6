import contextlib
import numpy as np
import tvm
from tvm import relax
from tvm.script import relax as R
from tvm.script import ir as I

@I.ir_module
class Module:
    @R.function
    def main(x: R.Tensor((), dtype="float32"), y: R.Tensor((1,), dtype="int32"),
             z: R.Tensor((1, 2), dtype="float32")) -> R.Tensor((1, 2), dtype="float32"):
        with R.dataflow():
            lv = R.grad.nll_loss_backward(x, z, y, reduction="mean", ignore_index=0)
            gv = lv
            R.output(gv)
        return gv

inputs = [np.array(1.0, "float32"), np.array([1], "int32"), np.array([[1.0, 2.0]], "float32")]
with tvm.transform.PassContext(opt_level=3):
    fused = relax.get_pipeline("zero")(Module)
    fused = fused.clone()
    for name, function in fused.functions_items():
        if hasattr(function.body, "block") and function.body.block.name_hint == "root":
            schedule = tvm.s_tir.Schedule(tvm.IRModule({"main": function}))
            # Inline each block into its consumer, as GPU schedules and tuning do.
            for block in schedule.get_child_blocks(schedule.get_sblock("root")):
                with contextlib.suppress(tvm.s_tir.ScheduleError):  # A reduction, or an output.
                    schedule.compute_inline(block)
            fused[name] = schedule.mod["main"]
    vm = relax.VirtualMachine(relax.build(fused, "llvm"), tvm.cpu())
    vm["main"](*map(tvm.runtime.tensor, inputs))
