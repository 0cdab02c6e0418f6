import contextlib
import numpy as np
import torch
import torch.nn.functional as F
import tvm
from tvm import relax
from tvm.relax.frontend.torch import from_exported_program

class Model(torch.nn.Module):
    def forward(self, x, y):
        return F.embedding(y, x)

x = torch.tensor([[1.0, 2.0], [3.0, 4.0]])
y = torch.tensor(1)
program = torch.export.export(Model().eval(), (x, y))
mod = from_exported_program(program, unwrap_unit_return_tuple=True)
with tvm.transform.PassContext(opt_level=3):
    vm = relax.VirtualMachine(relax.build(mod, "llvm"), tvm.cpu())
    right = vm["main"](tvm.runtime.tensor(x.numpy()), tvm.runtime.tensor(y.numpy())).numpy()
    fused = relax.get_pipeline("zero")(mod)
    fused = fused.clone()
    for name, function in fused.functions_items():
        if hasattr(function.body, "block") and function.body.block.name_hint == "root":
            schedule = tvm.s_tir.Schedule(tvm.IRModule({"main": function}))
            with contextlib.suppress(tvm.s_tir.ScheduleError, IndexError, ValueError):  # No fit.
                block = schedule.get_child_blocks(schedule.get_sblock("root"))[-1]
                schedule.cache_write(block, 0, "global")
            with contextlib.suppress(tvm.s_tir.ScheduleError, IndexError, ValueError):  # No fit.
                block = schedule.get_child_blocks(schedule.get_sblock("root"))[0]
                loops = schedule.get_loops(block)
                schedule.reverse_compute_at(schedule.get_consumers(block)[0], loops[0])
            with contextlib.suppress(tvm.s_tir.ScheduleError, IndexError, ValueError):  # No fit.
                block = schedule.get_child_blocks(schedule.get_sblock("root"))[-1]
                loops = schedule.get_loops(block)
                schedule.vectorize(schedule.split(loops[-1], [None, 2])[1])
            fused[name] = schedule.mod["main"]
    vm = relax.VirtualMachine(relax.build(fused, "llvm"), tvm.cpu())
    actual = vm["main"](tvm.runtime.tensor(x.numpy()), tvm.runtime.tensor(y.numpy())).numpy()
expected = Model().eval()(x, y).numpy()
np.testing.assert_array_equal(right, expected)  # This passes.
np.testing.assert_array_equal(actual, expected)
