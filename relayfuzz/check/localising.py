"""Narrows a mismatch of a whole model down to a few consecutive layers."""

from bisect import bisect_left
from collections.abc import Iterator

from relayfuzz.check.comparison import Mismatch, compare_once
from relayfuzz.check.workspace import Workspace
from relayfuzz.execute.worker import Worker
from relayfuzz.judge.judging import judge_once, on_engines
from relayfuzz.judge.verdict import Failure
from relayfuzz.triage.reduction import on_fewest_engines
from relayfuzz.worker.check.messages import Layer, Model, ModelSummary, Refusal


def reproduce_in_layers(
    workspace: Workspace, summary: ModelSummary, mismatch: Mismatch, window: range
) -> Mismatch | None:
    """Run the layers in `window` on the reference's values, and return any similar mismatch."""
    try:
        part = workspace.part(mismatch.model, window)
    except Refusal:
        return None
    return reproduce_in_model(workspace, part.model, summary, mismatch)


def reproduce_in_model(
    workspace: Workspace, model: Model, summary: ModelSummary, mismatch: Mismatch
) -> Mismatch | None:
    """Run another model on the mismatch's first engine, and return a similar mismatch if any."""
    failure = mismatch.failure
    run = on_engines(failure.case, failure.engines[:1]).run
    repeats = 12 if failure.symptom.kind == "nondeterministic" else 0
    return compare_once(workspace, [model], summary, run, repeats).showing(failure.symptom)


def localise(
    workspace: Workspace, summary: ModelSummary, mismatch: Mismatch
) -> tuple[range, Mismatch] | None:
    """Return a short range of layers that reproduces the mismatch, and its mismatch there.

    Bisection finds the first layer that diverges, and the range grows backwards from that layer.
    The result is None if no range reproduces it.
    """
    passing, failing, seen = 0, len(summary.layers), None
    while failing - passing > 1:
        middle = (passing + failing) // 2
        if shown := reproduce_in_layers(workspace, summary, mismatch, range(middle)):
            failing, seen = middle, shown
        else:
            passing = middle
    for window in windows_ending(failing):
        if seen and not window.start:
            return window, seen
        if shown := reproduce_in_layers(workspace, summary, mismatch, window):
            return window, shown
    return None


def windows_ending(stop: int) -> Iterator[range]:
    """Yield ranges that end at `stop` and double in length, the last of them starting at 0."""
    length = 1
    while length < stop:
        yield range(stop - length, stop)
        length *= 2
    yield range(stop)


def first_layer(worker: Worker, layers: list[Layer], failure: Failure) -> int | None:
    """Return the index of the first layer at which a model's program fails, if known."""
    case = on_fewest_engines(failure)
    program = case.program.returning(failure.output) if failure.output else case.program
    names = list(program.nodes)

    def shows(last: int) -> bool:
        """Return whether the nodes up to and including `last` show the failure."""
        prefix = names[: last + 1]
        read = {arg for name in prefix for arg in program.nodes[name].args}
        truncated = program.returning(*(name for name in prefix if name not in read))
        judgement = judge_once(worker, case.with_program(truncated), short_timeout=True)
        return judgement.showing(failure.symptom) is not None

    if not names:
        return None
    first = names[bisect_left(range(len(names) - 1), True, key=shows)]
    return next((i for i, layer in enumerate(layers) if first in layer.results), None)
