"""Picks the operators that are wrong on their own out of a program, for a few compilations."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from relayfuzz.execute.worker import Worker
from relayfuzz.judge.verdict import Failure
from relayfuzz.triage.reduction import find_symptom, find_symptom_in, on_fewest_engines

MAX_CULPRITS = 4


def isolate(worker: Worker, failure: Failure) -> Iterator[Failure]:
    """A failure of one node for each culprit, and then the rest, if that still fails."""
    left: Failure | None = failure
    for _ in range(MAX_CULPRITS):
        if not left or not (parts := split(worker, left)):
            break
        culprit, left = parts
        yield culprit
    if left:
        yield left


def split(worker: Worker, failure: Failure) -> tuple[Failure, Failure | None] | None:
    """An interpreter fuses nothing, so to return every value takes no new kernel."""
    case, symptom = on_fewest_engines(failure), failure.symptom
    program = case.program
    if (
        symptom.kind != "wrong-result"
        or case.run.executors != (case.run.backend.interpreter,)
        or len(program.nodes) == 1
    ):
        return None
    exposed = case.with_program(replace(program, outputs=tuple(program.nodes)))
    if not (first := find_symptom(worker, exposed, symptom)) or not first.output:
        return None
    failing = partial(find_symptom_in, worker, case, symptom=symptom)
    culprit = failing({first.output})
    return (culprit, failing(program.nodes.keys() - {first.output})) if culprit else None
