"""Compares the fast path with unpatched TVM, as a user's fork may break what it assumes."""

from collections.abc import Iterator
from contextlib import contextmanager

from relayfuzz.execute.engine import Engine, engines_of
from relayfuzz.execute.worker import Worker
from relayfuzz.judge.judging import judge_once, on_engines
from relayfuzz.judge.verdict import Symptom
from relayfuzz.program.case import Case

ONE_JOB_IN = 50


def engine_to_audit(case: Case, number: int) -> Engine | None:
    """Return the engine, if any, on which a campaign's program of this number runs both ways."""
    engines = engines_of(case.run)
    position = -number * len(engines) % ONE_JOB_IN
    return engines[position] if position < len(engines) else None


def fast_path_differs(worker: Worker, case: Case, engine: Engine) -> bool:
    """Return whether the engine steadily gets one result with the fast path, and another without.

    Bits that the reference does not decide may differ by chance, so it compares verdicts.
    """

    def result() -> tuple[str, set[Symptom]]:
        judgement = judge_once(worker, on_engines(case, [engine]))
        return judgement.results[engine].status, {f.symptom.steady for f in judgement.failures}

    def plain_result() -> tuple[str, set[Symptom]]:
        with without_fast_path(worker):
            return result()

    fast, plain = result(), plain_result()
    return fast != plain and (result(), plain_result()) == (fast, plain)


@contextmanager
def without_fast_path(worker: Worker) -> Iterator[None]:
    was_used, worker.uses_fast_path = worker.uses_fast_path, False
    try:
        yield
    finally:
        worker.uses_fast_path = was_used
