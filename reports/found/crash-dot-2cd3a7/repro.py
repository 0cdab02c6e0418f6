import contextlib
import torch
import tvm
from tvm import relax
from tvm.relax.frontend.torch import from_exported_program

class Model(torch.nn.Module):
    def forward(self, x, y):
        return torch.dot(x, y)

x = torch.tensor([1.0])
y = torch.tensor([1.0])
program = torch.export.export(Model().eval(), (x, y))
mod = from_exported_program(program, unwrap_unit_return_tuple=True)
with tvm.transform.PassContext(opt_level=3):
    fused = relax.get_pipeline("zero")(mod)
    fused = fused.clone()
    for name, function in fused.functions_items():
        if hasattr(function.body, "block") and function.body.block.name_hint == "root":
            schedule = tvm.s_tir.Schedule(tvm.IRModule({"main": function}))
            with contextlib.suppress(tvm.s_tir.ScheduleError, IndexError, ValueError):  # No fit.
                block = schedule.get_child_blocks(schedule.get_sblock("root"))[-1]
                schedule.cache_write(block, 0, "global")
            with contextlib.suppress(tvm.s_tir.ScheduleError, IndexError, ValueError):  # No fit.
                block = schedule.get_child_blocks(schedule.get_sblock("root"))[1]
                loops = schedule.get_loops(block)
                schedule.rfactor(loops[-1], 0)
            fused[name] = schedule.mod["main"]
    vm = relax.VirtualMachine(relax.build(fused, "llvm"), tvm.cpu())
    vm["main"](tvm.runtime.tensor(x.numpy()), tvm.runtime.tensor(y.numpy()))
