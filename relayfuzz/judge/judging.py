"""Runs a case on its engines, and reaches a verdict."""

import errno
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np

from relayfuzz.execute.engine import Engine, engines_of
from relayfuzz.execute.trial import Trial
from relayfuzz.execute.worker import OwnFault, Worker
from relayfuzz.judge import expected_errors as expected
from relayfuzz.judge.crash import Crash
from relayfuzz.judge.outputs import Reference, mismatches
from relayfuzz.judge.verdict import Failure, Judgement, Result, Symptom, Verdict
from relayfuzz.program.case import BINDING_WITH_LET, Case
from relayfuzz.program.dialect import RELAX
from relayfuzz.reference.documented import breaches_in
from relayfuzz.reference.doubt import HARMLESS
from relayfuzz.store.records import GRAVITY
from relayfuzz.worker.gpu import devices, oclgrind
from relayfuzz.worker.protocol import Outcome

TRAPPED = Result("crash", "it failed on undefined input")


def judge(worker: Worker, case: Case) -> Judgement:
    """Where a crash has a workaround, this also tells what lies behind it."""
    judgement = judge_plainly(worker, case)
    for failure in judgement.failures:
        if failure.crash and (detour := worked_around(failure, failure.crash)):
            return merged(judgement, judge(worker, detour))
    return judgement


def judge_plainly(worker: Worker, case: Case, *, hasty: bool = False) -> Judgement:
    references = [Reference(program) for program in case.variants]
    values = references[0].glance.values()
    trial = Trial(worker, case, sum(value.centre.size for value in values), hasty=hasty)
    strayed = {v.left_domain for r in references for v in r.glance.values() if v.left_domain}
    breach = next(breaches_in(case.program, references[0].glance), None)
    results: dict[Engine, Result] = {}
    ran: dict[Engine, Outcome] = {}
    failures: list[Failure] = []
    for engine in engines_of(case.run):
        if obstacle := breach or next(trial.obstacles(engine, {v.dtype for v in values}), None):
            results[engine] = Result("skipped", obstacle)
            continue
        outcome = trial.run(engine)
        refusal = refusal_in(case, outcome) or pass_order_in(case, outcome)
        if refusal := refusal or zero_division_in(references[0], outcome):
            results[engine] = Result("skipped", refusal)
            continue
        results[engine], symptom = reading(outcome, strayed)
        if symptom:
            crash = Crash.of(outcome) if symptom.kind == "crash" else None
            failures.append(Failure(symptom, case, (engine,), crash, outcome.stage == "script"))
        elif results[engine].status == "ok":
            ran[engine] = outcome
    for variant, reference in enumerate(references if ran else ()):
        failures += mismatches(case, variant, reference, ran)
    if ran and (trapped := [engine for engine in results if results[engine] == TRAPPED]):
        failures.append(Failure(Symptom("undefined", "trap"), case, (next(iter(ran)), trapped[0])))
    for failure in failures:
        if failure.output and failure.symptom.kind != "undefined":
            results |= dict.fromkeys(failure.engines, Result("wrong", note_on(failure.symptom)))
    return concluded(results, failures, references if ran else [])


def refusal_in(case: Case, outcome: Outcome) -> str | None:
    """The case was not written for Relax, whose operators and exporter may turn it down."""
    if case.run.dialect != RELAX or outcome.kind != "raised" or outcome.stage != "script":
        return None
    if case.program.source == "relay":
        return f"Relax refuses this form: {Crash.of(outcome).message}" if outcome.frames else None
    return None if outcome.frames else f"PyTorch cannot export it: {Crash.of(outcome).message}"


def pass_order_in(case: Case, outcome: Outcome) -> str | None:
    binds_with_let = any(step in BINDING_WITH_LET for step in case.run.passes)
    if binds_with_let and re.search(expected.OF_A_NORMAL_FORM, outcome.error):
        return "unsupported: TVM lowers this operator in graph form only, and not in A-normal form"
    return None


def zero_division_in(reference: Reference, outcome: Outcome) -> str | None:
    """IEEE 754 gives a float divided by zero a value. TVM's constant folder declines to."""
    if expected.DIVISION_BY_ZERO not in outcome.error:
        return None
    computed = (reference.glance[name].centre for name in reference.program.nodes)
    is_finite = all(np.isfinite(x).all() for x in computed)
    return None if is_finite else "unsupported: TVM refuses to divide by a constant zero"


def reading(outcome: Outcome, strayed: set[str]) -> tuple[Result, Symptom | None]:
    """What an outcome amounts to, before any value is looked at."""
    may_trap = bool(strayed.difference(HARMLESS))
    if fault := oclgrind.fault(outcome.log):
        if fault.is_finding and not may_trap:
            return Result("wrong", fault.message), Symptom("wrong-result", fault.marker)
        return Result("skipped", f"the simulated device could not run it: {fault.message}"), None
    match outcome.kind:
        case "ran":
            return Result("ok"), None
        case "compiled":
            return Result("compiled", "built, but there is no device to run it on"), None
        case "memory":
            return Result("skipped", "memory ran out"), None
        case "timeout":
            return Result("hang", "over the time limit"), None if may_trap else Symptom("hang")
    if outcome.stage == "script" and not outcome.frames:
        raise OwnFault(f"the script failed before it reached TVM: {outcome.error}")
    crash = Crash.of(outcome)
    if "No space left on device" in outcome.error:
        raise OSError(errno.ENOSPC, "No space left on device")
    for pattern, reason in expected.UNSUPPORTED.items():
        if re.search(pattern, crash.message):
            return Result("skipped", f"unsupported: {reason}: {crash.message}"), None
    if crash.matches(expected.OUT_OF_MEMORY) or devices.is_out_of_memory(outcome.error):
        return Result("skipped", "memory ran out"), None
    if strayed and crash.matches(expected.OF_UNDEFINED_INPUT):
        return TRAPPED, None
    if may_trap and (crash.message in expected.TRAPS or devices.is_sticky(outcome.error)):
        return TRAPPED, None
    return Result("crash", crash.message), Symptom("crash", crash.signature)


def note_on(symptom: Symptom) -> str:
    if symptom.kind == "nondeterministic":
        return "its values vary from run to run"
    return f"wrong {symptom.detail}"


def concluded(
    results: Mapping[Engine, Result], failures: list[Failure], references: list[Reference]
) -> Judgement:
    masks = [(name, r.glance[name].judged) for r in references for name in r.program.outputs]
    judged = {name for name, mask in masks if mask.any() or not mask.size}
    checked = references[0].program.returning(*judged).ops if judged else []
    failures = one_a_symptom(failures)
    verdict: Verdict = "agree" if judged else "inconclusive"
    if failures:
        verdict = failures[0].symptom.kind
    elif all(r.status == "skipped" and r.note != "memory ran out" for r in results.values()):
        verdict = "unsupported"
    elements = sum(mask.size for _, mask in masks)
    judged_elements = sum(int(mask.sum()) for _, mask in masks)
    return Judgement(verdict, results, failures, checked, elements, judged_elements)


def one_a_symptom(failures: Iterable[Failure]) -> list[Failure]:
    firsts: dict[Symptom, Failure] = {}
    for failure in failures:
        first = firsts.setdefault(failure.symptom.steady, failure)
        if failure.symptom.kind == "nondeterministic":  # The others were wrong alike by chance.
            first = firsts[failure.symptom.steady] = replace(first, symptom=failure.symptom)
        if first.case is failure.case and first.symptom.kind != "undefined":
            engines = tuple(dict.fromkeys(first.engines + failure.engines))
            firsts[failure.symptom.steady] = replace(first, engines=engines)
    return sorted(firsts.values(), key=lambda failure: GRAVITY.index(failure.symptom.kind))


def worked_around(failure: Failure, crash: Crash) -> Case | None:
    """The case on the engines that crashed, with the next workaround that it has not had."""
    run = failure.case.run
    for workaround in () if run.dialect == RELAX else expected.WORKAROUNDS:
        disabled = tuple(dict.fromkeys(run.disabled_passes + workaround.disabled_passes))
        config = {**run.config, **workaround.config}
        if crash.matches([workaround.error]) and (disabled, config) != (
            run.disabled_passes,
            run.config,
        ):
            detour = failure.case.with_run(disabled_passes=disabled, config=config)
            return on_engines(detour, failure.engines)
    return None


def on_engines(case: Case, engines: Iterable[Engine]) -> Case:
    executors, targets = zip(*((e.executor, e.target) for e in engines), strict=True)
    return case.with_run(
        executors=tuple(dict.fromkeys(executors)), targets=tuple(dict.fromkeys(targets))
    )


def merged(front: Judgement, behind: Judgement) -> Judgement:
    masks = expected.MASKS if any(failure.crash for failure in behind.failures) else ()
    unmasked = [failure for failure in front.failures if failure.symptom.detail not in masks]
    failures = one_a_symptom([*unmasked, *behind.failures])
    results = dict(front.results)
    for engine in behind.engines("wrong"):
        results[engine] = Result("wrong", f"{behind.results[engine].note}, behind a crash")
    fuller = max(front, behind, key=lambda judgement: len(judgement.checked))
    return replace(fuller, verdict=failures[0].symptom.kind, results=results, failures=failures)
