"""Runs a case on its engines, and reaches a verdict."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from relayfuzz.execute.engine import Engine
from relayfuzz.execute.execution import Execution, engines_on
from relayfuzz.execute.worker import Worker
from relayfuzz.judge.crash import Crash
from relayfuzz.judge.outcomes import TRAPPED, CaseFacts, classify
from relayfuzz.judge.outputs import mismatches, share_of
from relayfuzz.judge.verdict import (
    Failure,
    Judgement,
    Result,
    Symptom,
    is_enough,
    verdict_without_failure,
)
from relayfuzz.program.case import Case
from relayfuzz.reference.expectation import Reference
from relayfuzz.store.records import SEVERITY
from relayfuzz.worker.protocol import Outcome


def judge(worker: Worker, case: Case) -> Judgement:
    """Return the judgement of a case, from a process that no earlier failure has damaged.

    Where a crash has a workaround, the case is also judged with it, to find what the crash hides.
    """
    worker.refresh_if_damaged()
    was_used = worker.process.answers > 0
    judgement = judge_once(worker, case)
    if was_used and any(failure.crash and failure.crash.died for failure in judgement.failures):
        worker.refresh()  # An earlier case may have damaged memory, and still have been right.
        judgement = judge_once(worker, case)
    for failure in judgement.failures:
        if failure.crash and (worked_around := with_workaround(failure, failure.crash)):
            return merge_judgements(judgement, judge(worker, worked_around))
    return judgement


def judge_once(worker: Worker, case: Case, *, short_timeout: bool = False) -> Judgement:
    """Run the case once on each engine that can take it, and return the judgement."""
    precision = case.run.backend.precision(case.run)
    references = [Reference(program, precision) for program in case.variants]
    first = references[0]
    execution = Execution(worker, case, short_timeout=short_timeout)
    known = CaseFacts(
        case,
        elements=execution.elements,
        domains_left=frozenset().union(*(reference.domains_left for reference in references)),
        is_finite=first.is_finite,
        is_static=all(part.is_static for part in [*execution.types, case.file] if part),
    )
    engines = engines_on(worker, case.run)
    reasons = {engine: next(execution.skip_reasons(engine), None) for engine in engines}
    results = {e: Result("skipped", first.violation or reasons[e] or "") for e in engines}
    fit = [engine for engine in engines if not results[engine].note]
    ran: dict[Engine, Outcome] = {}
    failures: list[Failure] = []
    for engine, outcome in zip(fit, execution.run(fit) if fit else (), strict=True):
        results[engine], failure = classify(engine, outcome, known)
        if failure:
            failures.append(failure)
        elif results[engine].status == "ok":
            ran[engine] = outcome
    for variant, reference in enumerate(references if ran else ()):
        failures += mismatches(case, variant, reference, ran)
    if ran and (trapped := [engine for engine in results if results[engine] == TRAPPED]):
        failures.append(Failure(Symptom("undefined", "trap"), case, (next(iter(ran)), trapped[0])))
    for failure in failures:
        if failure.output and failure.symptom.kind != "undefined":
            results |= dict.fromkeys(failure.engines, Result("wrong", note_on(failure.symptom)))
    worker.may_be_damaged |= bool(failures) or known.may_trap
    shares = [share_of(*pair, ran) for pair in enumerate(references if ran else ())]
    return replace(reach_verdict(results, failures, references if ran else []), shares=shares)


def note_on(symptom: Symptom) -> str:
    if symptom.kind == "nondeterministic":
        return "its values vary from run to run"
    return f"wrong {symptom.detail}"


def reach_verdict(
    results: Mapping[Engine, Result], failures: list[Failure], references: list[Reference]
) -> Judgement:
    """Return the judgement that these results amount to, with how much of the output it covers."""
    masks = [(name, r.outputs[name].judged) for r in references for name in r.program.outputs]
    judged = {name for name, mask in masks if mask.any() or not mask.size}
    checked = references[0].program.returning(*judged).ops if judged else []
    elements = sum(mask.size for _, mask in masks)
    judged_elements = sum(int(mask.sum()) for _, mask in masks)
    is_judged = bool(judged) and is_enough(judged_elements, elements)
    failures = merge_by_symptom(failures)
    verdict = (
        failures[0].symptom.kind
        if failures
        else verdict_without_failure(results.values(), is_judged)
    )
    return Judgement(verdict, results, failures, checked, elements, judged_elements)


def merge_by_symptom(failures: Iterable[Failure]) -> list[Failure]:
    """Return one failure for each symptom, with all engines that show it, the most severe first."""
    firsts: dict[Symptom, Failure] = {}
    for failure in failures:
        first = firsts.setdefault(failure.symptom.steady, failure)
        if failure.symptom.kind == "nondeterministic":  # The others were wrong alike by chance.
            first = firsts[failure.symptom.steady] = replace(first, symptom=failure.symptom)
        if first.case is failure.case and first.symptom.kind != "undefined":
            engines = tuple(dict.fromkeys(first.engines + failure.engines))
            firsts[failure.symptom.steady] = replace(first, engines=engines)
    return sorted(firsts.values(), key=lambda failure: SEVERITY.index(failure.symptom.kind))


def with_workaround(failure: Failure, crash: Crash) -> Case | None:
    """Return the case on the engines that crashed, with its next untried workaround, if any."""
    run = failure.case.run
    for workaround in run.backend.workarounds:
        disabled = tuple(dict.fromkeys(run.disabled_passes + workaround.disabled_passes))
        config = {**run.config, **workaround.config}
        if crash.matches([workaround.error]) and (disabled, config) != (
            run.disabled_passes,
            run.config,
        ):
            worked_around = failure.case.with_run(disabled_passes=disabled, config=config)
            return on_engines(worked_around, failure.engines)
    return None


def on_engines(case: Case, engines: Iterable[Engine]) -> Case:
    """Return the case with only the executors and targets of these engines."""
    executors, targets = zip(*((e.executor, e.target) for e in engines), strict=True)
    return case.with_run(
        executors=tuple(dict.fromkeys(executors)), targets=tuple(dict.fromkeys(targets))
    )


def merge_judgements(front: Judgement, behind: Judgement) -> Judgement:
    """Return one judgement from a run that crashed (`front`) and its rerun with a workaround."""
    masks = [m for f in behind.failures if f.crash for m in f.crash.backend.masking_errors]
    unmasked = [failure for failure in front.failures if failure.symptom.detail not in masks]
    failures = merge_by_symptom([*unmasked, *behind.failures])
    results = dict(front.results)
    for engine in behind.engines("wrong"):
        results[engine] = Result("wrong", f"{behind.results[engine].note}, behind a crash")
    fuller = max(front, behind, key=lambda judgement: len(judgement.checked))
    return replace(fuller, verdict=failures[0].symptom.kind, results=results, failures=failures)
