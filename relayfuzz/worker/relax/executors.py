"""Relax's executors as functions from a module to a callable.

backends/relax/runner.py writes the same steps for repro.py.
"""

import contextlib
from typing import Any

import tvm
from tvm import relax


def compiled(mod: tvm.IRModule, executor: str, target: str) -> Any:
    if executor.startswith("fused-"):  # The default pipeline fuses nothing on a CPU.
        mod = relax.get_pipeline("zero")(mod)
    built = relax.build(mod, target, exec_mode=executor.removeprefix("fused-"))
    main = relax.VirtualMachine(built, tvm.cpu())["main"]
    return lambda *args: main(*map(tvm.runtime.tensor, args))


def inlined(mod: tvm.IRModule) -> tvm.IRModule:
    """Fuse, and inline each block into its consumer, as GPU schedules and tuning do."""
    mod = relax.get_pipeline("zero")(mod)
    for name, function in mod.functions_items():
        body = function.body
        if isinstance(body, tvm.s_tir.SBlockRealize) and body.block.name_hint == "root":
            schedule = tvm.s_tir.Schedule(tvm.IRModule({"main": function}))
            for block in schedule.get_child_blocks(schedule.get_sblock("root")):
                with contextlib.suppress(tvm.s_tir.ScheduleError):  # A reduction, or an output.
                    schedule.compute_inline(block)
            mod[name] = schedule.mod["main"]
    return mod
