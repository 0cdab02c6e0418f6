"""Finds the operators of a program that are wrong on their own, with only a few compilations."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from relayfuzz.execute.worker import Worker
from relayfuzz.judge.verdict import Failure
from relayfuzz.triage.reduction import find_symptom, find_symptom_in, on_fewest_engines

MAX_CULPRITS = 4


def isolate(worker: Worker, failure: Failure) -> Iterator[Failure]:
    """Yield a one-node failure for each node that is wrong alone, then the rest if that fails."""
    left: Failure | None = failure
    for _ in range(MAX_CULPRITS):
        if not left or not (parts := split_off_culprit(worker, left)):
            break
        culprit, left = parts
        yield culprit
    if left:
        yield left


def split_off_culprit(worker: Worker, failure: Failure) -> tuple[Failure, Failure | None] | None:
    """Return the failure of the first wrong node alone, and any failure of the other nodes.

    It applies only to a wrong result on an executor that fuses nothing, where making every node an
    output changes no kernel.
    """
    case, symptom = on_fewest_engines(failure), failure.symptom
    program = case.program
    if (
        symptom.kind != "wrong-result"
        or case.run.executors != (case.run.backend.layerwise_executor,)
        or len(program.nodes) == 1
    ):
        return None
    exposed = case.with_program(replace(program, outputs=tuple(program.nodes)))
    if not (first := find_symptom(worker, exposed, symptom)) or not first.output:
        return None
    failing = partial(find_symptom_in, worker, case, symptom=symptom)
    culprit = failing({first.output})
    return (culprit, failing(program.nodes.keys() - {first.output})) if culprit else None
