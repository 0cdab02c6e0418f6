"""Names the TVM pass that a failure needs."""

import re
from contextlib import suppress

from relayfuzz.execute.execution import Execution, job_on
from relayfuzz.execute.process import Lost
from relayfuzz.execute.worker import Worker
from relayfuzz.judge.judging import judge_once, on_engines
from relayfuzz.judge.verdict import Failure
from relayfuzz.program.backend import pass_name
from relayfuzz.program.case import Case, Run
from relayfuzz.worker.protocol import PASS_BEGINS, PASS_ENDS, Probe


def guilty_pass(worker: Worker, failure: Failure) -> str | None:
    """Return the last pass that changed the module and without which the case passes, if any.

    The last is chosen since an earlier one may only have made the input that it gets wrong. Failing
    that, it is a required pass, after which the kernel is wrong.
    """
    own = own_step(failure.case.run)
    if failure.in_script:  # The script applies the case's own passes.
        # It also applies any that the program needs. A converter's passes are the converter's.
        is_needed = failure.crash and failure.crash.is_in_pass and not failure.case.converter
        return own or (last_pass(worker, failure.case, failure) if is_needed else None)
    if failure.symptom.kind in ("undefined", "hang"):
        return None
    case = on_engines(failure.case, failure.engines[:1])
    without_pass = case.run.backend.without_pass
    candidates = candidate_passes(worker, case, failure)
    for name in reversed(candidates):
        if has_passed(worker, without_pass(case, name)):
            return name
    if own:
        return own
    # Two passes may do the same rewrite, so that with the first disabled the second does it.
    for name in reversed(candidates):
        disabled = without_pass(case, name)
        substitutes = [
            other
            for other in candidate_passes(worker, disabled, failure)
            if other not in candidates
        ]
        if substitutes and has_passed(worker, without_pass(disabled, substitutes[0])):
            return name
    return miscompiling_pass(worker, failure)


def own_step(run: Run) -> str | None:
    """Return the last schedule primitive or pass that a shrunk case applies, and so needs."""
    steps = [*map(pass_name, run.passes), *(f"Schedule.{step.primitive}" for step in run.schedule)]
    return steps[-1] if steps else None


def candidate_passes(worker: Worker, case: Case, failure: Failure) -> list[str]:
    """Return the optional passes among those that may have led to the failure."""
    names = dict.fromkeys(active_passes(worker, case, failure))
    return [name for name in names if not name.startswith(case.run.backend.required_passes)]


def last_pass(worker: Worker, case: Case, failure: Failure) -> str | None:
    """Return the last pass, required or not, that may have led to a crash."""
    names = reversed(active_passes(worker, case, failure))
    return next((name for name in names if name not in ("sequential", "InferType")), None)


def miscompiling_pass(worker: Worker, failure: Failure) -> str | None:
    """Return the TIR pass, required or not, whose kernel first gives the wrong values."""
    engine, case = failure.engines[0], failure.case
    if failure.symptom.label != "wrong-result: values" or engine.target != "llvm":
        return None
    job = job_on(worker, Execution(worker, case).job, engine, case.run)
    with suppress(Lost):
        return worker.risky_requests.miscompiling_pass(job, failure.actual[engine])
    return None


def active_passes(worker: Worker, case: Case, failure: Failure) -> list[str]:
    """Return the passes that changed the module, or after a death, those still running."""
    (outcome,) = Execution(worker, case).run(failure.engines[:1], Probe.PASSES)
    died = outcome.kind == "died"
    return unfinished_passes(outcome.log) if died else outcome.probes.get(Probe.PASSES, [])


def unfinished_passes(log: str) -> list[str]:
    """Return the passes that the log shows to have begun and not ended.

    No other is blamed for a death, as one from damaged memory comes and goes with any change.
    """
    begun, ended = (re.findall(rf"^{line}(.*)", log, re.M) for line in (PASS_BEGINS, PASS_ENDS))
    return [name for name in begun if name not in ended]


def has_passed(worker: Worker, case: Case) -> bool:
    """Return whether some engine gets the case right, or compiles it where it cannot run."""
    judgement = judge_once(worker, case, short_timeout=True)
    return bool(judgement.engines("ok") or judgement.engines("compiled"))
