"""Names the TVM pass that a failure needs."""

import re

from relayfuzz.execute.execution import Execution
from relayfuzz.execute.worker import Worker
from relayfuzz.judge.judging import judge_once, on_engines
from relayfuzz.judge.verdict import Failure
from relayfuzz.program.case import Case
from relayfuzz.worker.protocol import PASS_BEGINS, PASS_ENDS, Probe


def guilty_pass(worker: Worker, failure: Failure) -> str | None:
    """The last pass that changed the module and without which all is well.

    An earlier one may merely have set the scene for it.
    """
    if failure.in_script or failure.symptom.kind in ("undefined", "hang"):
        return None
    case = on_engines(failure.case, failure.engines[:1])
    backend, without_pass = case.run.backend, case.run.backend.without_pass
    changers = suspects(worker, case, failure)
    for name in reversed(changers):
        if has_passed(worker, without_pass(case, name)):
            return name
    for name in case.run.passes:  # The shrinker would have dropped an innocent one.
        return name
    # Two passes may hold one rewrite, and the second then does what the first was kept from.
    for name in reversed(changers):
        spared = without_pass(case, name)
        stand_ins = [other for other in suspects(worker, spared, failure) if other not in changers]
        if stand_ins and has_passed(worker, without_pass(spared, stand_ins[0])):
            return name
    unfused = case.with_run(executors=(backend.unfused_executor,), opt_level=0)
    if (
        len(case.program.nodes) > 1
        and case.run.executors != (backend.interpreter,)
        and has_passed(worker, unfused)
    ):
        return "FuseOps"
    return None


def suspects(worker: Worker, case: Case, failure: Failure) -> list[str]:
    (outcome,) = Execution(worker, case).run(failure.engines[:1], Probe.PASSES)
    died, required = outcome.kind == "died", case.run.backend.required_passes
    names = unfinished_passes(outcome.log) if died else outcome.probes.get(Probe.PASSES, [])
    return [name for name in dict.fromkeys(names) if not name.startswith(required)]


def unfinished_passes(log: str) -> list[str]:
    """No other is blamed for a death: one from damaged memory comes and goes with any change."""
    begun, ended = (re.findall(rf"^{line}(.*)", log, re.M) for line in (PASS_BEGINS, PASS_ENDS))
    return [name for name in begun if name not in ended]


def has_passed(worker: Worker, case: Case) -> bool:
    judgement = judge_once(worker, case, short_timeout=True)
    return bool(judgement.engines("ok") or judgement.engines("compiled"))
