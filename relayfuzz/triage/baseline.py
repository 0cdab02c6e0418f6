"""Settles a failure on a second build of TVM."""

from relayfuzz.execute.worker import Worker
from relayfuzz.judge.judging import judge_once, on_engines
from relayfuzz.judge.verdict import Failure, Status

FAILED: tuple[Status, ...] = ("wrong", "crash", "hang")
SURE = 4
"""How often a case must pass to be trusted, as a kernel that reads stray memory may be lucky."""


def is_regression(worker: Worker, failure: Failure, tries: int = 1) -> bool:
    """Return whether the worker has a baseline, on which a failing engine passes every try.

    For an erratic failure, every engine must. Undefined behaviour is no regression, however the two
    builds differ on it.
    """
    if not worker.toolchain.baseline or failure.symptom.kind == "undefined":
        return False
    case = failure.case if failure.is_erratic else on_engines(failure.case, failure.engines)
    passing = set(failure.engines)
    for _ in range(tries):
        worker.baseline.refresh_if_damaged()
        judgement = judge_once(worker.baseline, case)
        results = judgement.results.items()
        # What the baseline declines has not passed there. What it could not finish is no excuse.
        passing -= {
            e for e, r in results if r.status in (*FAILED, "skipped") and not r.is_cut_short
        }
        if not passing or (failure.is_erratic and judgement.showing(failure.symptom)):
            return False
    return True
