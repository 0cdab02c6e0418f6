"""Random schedules on fused kernels, such as tuning would apply.

Each primitive promises to keep a kernel's meaning or else to refuse, so any sequence of them is
legal once the refused ones are left out. A few refuse with a ValueError, and not a ScheduleError.
"""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from relayfuzz.program.case import ScheduleStep
from relayfuzz.render.tidying import indented

INLINE = ScheduleStep("inline")
"""The step that inlines every block, so that the arithmetic simplifier sees whole formulas."""

LOOP, OUTER = "loops[{loop}]", "loops[{outer}]"
INNER = f"schedule.split({LOOP}, [None, {{factor}}])[1]"
PRIMITIVES = {
    "split": f"schedule.split({LOOP}, [None, {{factor}}])",
    "fuse": f"schedule.fuse({OUTER}, {LOOP})",
    "reorder": f"schedule.reorder({LOOP}, {OUTER})",
    "vectorize": f"schedule.vectorize({INNER})",  # The inner loop has a constant extent.
    "unroll": f"schedule.unroll({INNER})",
    "compute_inline": "schedule.compute_inline(block)",
    "reverse_compute_inline": "schedule.reverse_compute_inline(block)",
    "compute_at": f"schedule.compute_at(schedule.get_producers(block)[0], {LOOP})",
    "reverse_compute_at": f"schedule.reverse_compute_at(schedule.get_consumers(block)[0], {LOOP})",
    "cache_write": 'schedule.cache_write(block, 0, "global")',
    "decompose_reduction": f"schedule.decompose_reduction(block, {LOOP})",
    "rfactor": f"schedule.rfactor({LOOP}, 0)",
}
"""The source of each primitive, on a `block` and its `loops`."""
COMMON = ("split", "fuse", "reorder", "vectorize")


def draw_schedule(rng: Random) -> tuple[ScheduleStep, ...]:
    """Return a few random steps, which often start by inlining."""
    steps = [
        ScheduleStep(
            rng.choice([*PRIMITIVES, *COMMON]),
            block=rng.choice([-1, -1, 0, 0, 1, -2]),
            loop=rng.choice([-1, -1, -2, 0, 1, 2]),
            factor=rng.choice([2, 2, 3, 4, 8]),
        )
        for _ in range(rng.choice([0, 1, 2, 3, 4, 6]))
    ]
    # Tuning vectorises one loop, the innermost, once the rest is settled.
    vectors = [replace(step, loop=-1) for step in steps if step.primitive == "vectorize"]
    steps = [step for step in steps if step.primitive != "vectorize"] + vectors[:1]
    return (INLINE, *steps) if not steps or rng.random() < 0.3 else tuple(steps)


def scheduling(steps: Sequence[ScheduleStep]) -> list[str]:
    """Return the lines that apply these steps to each kernel of the module `fused`."""
    if not steps:
        return []
    body = [
        'schedule = tvm.s_tir.Schedule(tvm.IRModule({"main": function}))',
        *(line for step in steps for line in step_lines(step)),
        'fused[name] = schedule.mod["main"]',
    ]
    return [
        "fused = fused.clone()",
        "for name, function in fused.functions_items():",
        '    if hasattr(function.body, "block") and function.body.block.name_hint == "root":',
        *indented(indented(body)),
    ]


def step_lines(step: ScheduleStep) -> list[str]:
    """Return the lines that try one step on `schedule`."""
    blocks = 'schedule.get_child_blocks(schedule.get_sblock("root"))'
    if step.primitive == INLINE.primitive:
        return [
            "# Inline each block into its consumer, as GPU schedules and tuning do.",
            f"for block in {blocks}:",
            "    with contextlib.suppress(tvm.s_tir.ScheduleError):  # A reduction, or an output.",
            "        schedule.compute_inline(block)",
        ]
    call = PRIMITIVES[step.primitive].format(
        loop=step.loop, outer=step.loop - 1, factor=step.factor
    )
    loops = ["loops = schedule.get_loops(block)"] * ("loops" in call)
    return [
        "with contextlib.suppress(tvm.s_tir.ScheduleError, IndexError, ValueError):  # No fit.",
        *indented([f"block = {blocks}[{step.block}]", *loops, call]),
    ]
