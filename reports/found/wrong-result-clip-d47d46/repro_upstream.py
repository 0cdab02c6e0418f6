import contextlib
import numpy as np
import tvm
from tvm import relax
from tvm.script import ir as I
from tvm.script import relax as R

@I.ir_module
class Module:
    @R.function
    def main(x: R.Tensor((1,), dtype="uint32")) -> R.Tensor((1,), dtype="int32"):
        with R.dataflow():
            lv = R.astype(x, dtype="int32")
            lv1 = R.clip(lv, -100, 300)
            gv = lv1
            R.output(gv)
        return gv

inputs = [np.array([4294960155], "uint32")]
with tvm.transform.PassContext(opt_level=3):
    vm = relax.VirtualMachine(relax.build(Module, "llvm"), tvm.cpu())
    right = vm["main"](*map(tvm.runtime.tensor, inputs)).numpy()
    fused = relax.get_pipeline("zero")(Module)
    # Inline each block into its consumer, as GPU schedules and tuning do.
    for name, function in fused.functions_items():
        body = function.body
        if isinstance(body, tvm.s_tir.SBlockRealize) and body.block.name_hint == "root":
            schedule = tvm.s_tir.Schedule(tvm.IRModule({"main": function}))
            for block in schedule.get_child_blocks(schedule.get_sblock("root")):
                with contextlib.suppress(tvm.s_tir.ScheduleError):  # A reduction, or an output.
                    schedule.compute_inline(block)
            fused[name] = schedule.mod["main"]
    vm = relax.VirtualMachine(relax.build(fused, "llvm"), tvm.cpu())
    actual = vm["main"](*map(tvm.runtime.tensor, inputs)).numpy()
expected = np.array([-100], "int32")
np.testing.assert_array_equal(right, expected)  # This passes.
np.testing.assert_array_equal(actual, expected)
