"""The part of repro.py that runs a Relax module, as the worker's executors do."""

from relayfuzz.operators.spelling import literal
from relayfuzz.render.repro import Runner
from relayfuzz.render.script import Script

INLINING = [
    "# Inline each block into its consumer, as GPU schedules and tuning do.",
    "for name, function in fused.functions_items():",
    "    body = function.body",
    '    if isinstance(body, tvm.s_tir.SBlockRealize) and body.block.name_hint == "root":',
    '        schedule = tvm.s_tir.Schedule(tvm.IRModule({"main": function}))',
    '        for block in schedule.get_child_blocks(schedule.get_sblock("root")):',
    "            with contextlib.suppress(tvm.s_tir.ScheduleError):  # A reduction, or an output.",
    "                schedule.compute_inline(block)",
    '        fused[name] = schedule.mod["main"]',
]


def running(script: Script, executor: str, target: str) -> Runner:
    """Return the source that builds the script's module and calls it."""
    lines, module = [], script.module
    if executor.startswith("fused-"):
        lines, module = [f'fused = relax.get_pipeline("zero")({module})'], "fused"
    if executor == "fused-inlined":
        lines += INLINING
    mode = ', exec_mode="compiled"' if executor.endswith("compiled") else ""
    spelled = repr(target) if '"' in target else literal(target)  # A target may be JSON.
    lines.append(f"vm = relax.VirtualMachine(relax.build({module}, {spelled}{mode}), tvm.cpu())")
    return Runner(lines, f'vm["main"]({script.arguments})')
