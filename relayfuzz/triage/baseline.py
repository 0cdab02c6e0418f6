"""Settles a failure on a second build of TVM."""

from relayfuzz.execute.worker import Worker
from relayfuzz.judge.judging import judge_once, on_engines
from relayfuzz.judge.verdict import Failure, Status

FAILED: tuple[Status, ...] = ("wrong", "crash", "hang")
SURE = 4
"""How often a case must pass to be trusted, as a kernel that reads stray memory may be lucky."""


def is_regression(worker: Worker, failure: Failure, tries: int = 1) -> bool:
    """Return whether the worker has a baseline, on which a failing engine passes every try.

    Undefined behaviour is no regression, however the two builds differ on it.
    """
    if not worker.toolchain.baseline or failure.symptom.kind == "undefined":
        return False
    passing = set(failure.engines)
    for _ in range(tries):
        worker.baseline.refresh_if_damaged()
        judgement = judge_once(worker.baseline, on_engines(failure.case, failure.engines))
        passing.difference_update(*map(judgement.engines, FAILED))
        if not passing:
            break
    return bool(passing)
