import contextlib
import numpy as np
import tvm
from tvm import relax
from tvm.script import relax as R
from tvm.script import ir as I
from tvm.script import tirx as T

@I.ir_module
class Module:
    @R.function
    def main(x: R.Tensor((1,), dtype="float32"),
             y: R.Tensor((1,), dtype="float32")) -> R.Tensor((1,), dtype="float32"):
        d0 = T.int64()
        with R.dataflow():
            lv = R.shape_of(y)
            lv1 = R.shape_to_tensor(lv)
            lv2 = R.match_cast(R.tensor_to_shape(lv1), R.Shape([d0]))
            lv3 = R.match_cast(R.reshape(x, R.shape([d0])), R.Tensor((1,), dtype="float32"))
            lv4 = lv3
            lv5 = R.negative(lv4)
            gv = lv5
            R.output(gv)
        return gv

inputs = [np.array([1.0], "float32"), np.array([1.0], "float32")]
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
    pipeline = relax.get_default_pipeline(tvm.target.Target("llvm"))
    vm = relax.VirtualMachine(relax.build(fused, "llvm", relax_pipeline=pipeline), tvm.cpu())
    vm["main"](*map(tvm.runtime.tensor, inputs))
