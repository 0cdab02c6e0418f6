"""The source that compiles a Relax module, which the worker runs and repro.py holds."""

from collections.abc import Sequence

from relayfuzz.backends.relax import schedules
from relayfuzz.operators.spelling import literal
from relayfuzz.program.case import Run, ScheduleStep
from relayfuzz.render.repro import Runner
from relayfuzz.render.script import Script
from relayfuzz.worker.protocol import device_of

PIPELINES = ("zero", "target")
"""How the executors that fuse do it: before the default pipeline, or by the target's own."""


def running(script: Script, run: Run, executor: str, target: str) -> Runner:
    """Return the source that builds the script's module and calls it."""
    lines, arguments = building(script.module, run, executor, target), script.arguments
    if device_of(target) == "cuda" and arguments:
        listed = arguments[1:] if arguments.startswith("*") else f"[{arguments}]"
        arguments = f"*(x.copyto(tvm.cuda()) for x in {listed})"
    return Runner(lines, f'vm["main"]({arguments})')


def building(module: str, run: Run, executor: str, target: str) -> list[str]:
    """Return the lines that build this module, and define `vm`."""
    spelled = repr(target) if '"' in target else literal(target)  # A target may be JSON.
    lines, options = [], ', exec_mode="compiled"' if executor.endswith("compiled") else ""
    if executor.startswith("fused-"):  # The default pipeline fuses nothing on a CPU.
        steps = steps_of(run, executor)
        if steps or run.pipeline != "target":
            lines, module = [f'fused = relax.get_pipeline("zero")({module})'], "fused"
            lines += schedules.scheduling(steps)
        if run.pipeline == "target":
            lines.append(f"pipeline = relax.get_default_pipeline(tvm.target.Target({spelled}))")
            options += ", relax_pipeline=pipeline"
    built = f"relax.build({module}, {spelled}{options})"
    # A pool rounds sizes up, which would hide an access just out of bounds.
    device = 'tvm.cuda(), memory_cfg="naive"' if device_of(target) == "cuda" else "tvm.cpu()"
    return [*lines, f"vm = relax.VirtualMachine({built}, {device})"]


def steps_of(run: Run, executor: str) -> Sequence[ScheduleStep]:
    """Return the schedule that an executor which fuses applies."""
    return (schedules.INLINE, *run.schedule) if executor == "fused-inlined" else run.schedule
