import contextlib
import numpy as np
import torch
import torch.nn.functional as F
import tvm
from tvm import relax
from tvm.relax.frontend.torch import from_exported_program

class Model(torch.nn.Module):
    def forward(self, x):
        return F.adaptive_avg_pool2d(x, output_size=1)

x = torch.tensor([[[[1.0]], [[2.0]]]])
program = torch.export.export(Model().eval(), (x,))
mod = from_exported_program(program, unwrap_unit_return_tuple=True)
with tvm.transform.PassContext(opt_level=3):
    vm = relax.VirtualMachine(relax.build(mod, "llvm"), tvm.cpu())
    right = vm["main"](tvm.runtime.tensor(x.numpy())).numpy()
    fused = relax.get_pipeline("zero")(mod)
    fused = fused.clone()
    for name, function in fused.functions_items():
        if hasattr(function.body, "block") and function.body.block.name_hint == "root":
            schedule = tvm.s_tir.Schedule(tvm.IRModule({"main": function}))
            with contextlib.suppress(tvm.s_tir.ScheduleError, IndexError, ValueError):  # No fit.
                block = schedule.get_child_blocks(schedule.get_sblock("root"))[0]
                loops = schedule.get_loops(block)
                schedule.reverse_compute_at(schedule.get_consumers(block)[0], loops[1])
            with contextlib.suppress(tvm.s_tir.ScheduleError, IndexError, ValueError):  # No fit.
                block = schedule.get_child_blocks(schedule.get_sblock("root"))[1]
                loops = schedule.get_loops(block)
                schedule.vectorize(schedule.split(loops[-1], [None, 4])[1])
            fused[name] = schedule.mod["main"]
    vm = relax.VirtualMachine(relax.build(fused, "llvm"), tvm.cpu())
    actual = vm["main"](tvm.runtime.tensor(x.numpy())).numpy()
expected = Model().eval()(x).numpy()
np.testing.assert_allclose(right, expected, rtol=0, atol=3e-06)  # This passes.
np.testing.assert_allclose(actual, expected, rtol=0, atol=3e-06)
