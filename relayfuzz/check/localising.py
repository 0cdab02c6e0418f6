"""Narrows a deviation of a whole model down to a few layers in a row."""

from bisect import bisect_left
from collections.abc import Iterator

from relayfuzz.check.comparison import Mismatch, compare_once
from relayfuzz.check.workspace import Workspace
from relayfuzz.execute.worker import Worker
from relayfuzz.judge.judging import judge_once, on_engines
from relayfuzz.judge.verdict import Failure
from relayfuzz.triage.reduction import on_fewest_engines
from relayfuzz.worker.check.messages import Model, ModelSummary, Refusal


def shown_by(
    workspace: Workspace, summary: ModelSummary, mismatch: Mismatch, window: range
) -> Mismatch | None:
    """The like deviation of these layers alone, on the reference's own values, if they have one."""
    try:
        part = workspace.part(mismatch.model, window)
    except Refusal:
        return None
    return shown_in(workspace, part.model, summary, mismatch)


def shown_in(
    workspace: Workspace, model: Model, summary: ModelSummary, mismatch: Mismatch
) -> Mismatch | None:
    """Return the like deviation of another model, on the first engine that showed this one."""
    failure = mismatch.failure
    run = on_engines(failure.case, failure.engines[:1]).run
    repeats = 12 if failure.symptom.kind == "nondeterministic" else 0
    return compare_once(workspace, [model], summary, run, repeats).showing(failure.symptom)


def localise(
    workspace: Workspace, summary: ModelSummary, mismatch: Mismatch
) -> tuple[range, Mismatch] | None:
    """A short window of layers that shows it, and ends at the first layer that diverges."""
    right, wrong, seen = 0, len(summary.layers), None
    while wrong - right > 1:
        middle = (right + wrong) // 2
        if shown := shown_by(workspace, summary, mismatch, range(middle)):
            wrong, seen = middle, shown
        else:
            right = middle
    for window in windows_ending(wrong):
        if seen and not window.start:
            return window, seen
        if shown := shown_by(workspace, summary, mismatch, window):
            return window, shown
    return None


def windows_ending(stop: int) -> Iterator[range]:
    length = 1
    while length < stop:
        yield range(stop - length, stop)
        length *= 2
    yield range(stop)


def first_layer(worker: Worker, summary: ModelSummary, failure: Failure) -> int | None:
    """The index of the layer at which a failure of a Relay module's program begins to show."""
    case = on_fewest_engines(failure)
    program = case.program.returning(failure.output) if failure.output else case.program
    names = list(program.nodes)

    def shows(last: int) -> bool:
        start = names[: last + 1]
        read = {arg for name in start for arg in program.nodes[name].args}
        ends = program.returning(*(name for name in start if name not in read))
        judgement = judge_once(worker, case.with_program(ends), short_timeout=True)
        return judgement.showing(failure.symptom) is not None

    if not names:
        return None
    first = names[bisect_left(range(len(names) - 1), True, key=shows)]
    return next((i for i, layer in enumerate(summary.layers) if first in layer.results), None)
