"""Shrinks a failure on real TVM, without letting it turn into a different failure."""

import math
import time
from collections.abc import Callable, Collection
from dataclasses import dataclass

from relayfuzz.execute.worker import OwnFault, Worker
from relayfuzz.judge.judging import judge_once, on_engines
from relayfuzz.judge.verdict import Failure, Judgement, Symptom
from relayfuzz.program.case import Case
from relayfuzz.program.frontend import FRONTENDS, frontend_named
from relayfuzz.reference.blocks import LARGE
from relayfuzz.reference.cutting import extract_subgraph
from relayfuzz.reference.evaluate import evaluations
from relayfuzz.reference.validate import plain_values
from relayfuzz.shrink import faithful
from relayfuzz.shrink.anonymise import Anonymiser
from relayfuzz.shrink.settings import one_input_set
from relayfuzz.shrink.shrinker import PASSES, shrink
from relayfuzz.triage.baseline import is_regression

TRIES_TO_SEE = 8
TRIES_FOR_A_RATE = 20
MAX_PREFIXES = 4
REFUSALS_IF_LARGE = 12
"""A case that still has a large tensor is slow to run. It is left so after this many vain tries."""


class Unconfirmed(Exception):
    """The failure could not be shown again, so it is not reported."""


@dataclass(frozen=True)
class ShrinkSettings:
    """How a case is to be shrunk."""

    seconds: float
    """The budget of CPU time."""
    is_faithful: bool = False
    """Whether the case must keep its operators, dtypes and kinds of value, as a user's must."""
    anonymiser: Anonymiser | None = None
    is_regression: bool = False
    """Whether the case must go on passing on the baseline, and so cannot slide into an old bug."""


@dataclass(frozen=True)
class Reproduction:
    """A failure that was seen again, with the judgement of that run."""

    judgement: Judgement
    failure: Failure


def reproduce(worker: Worker, case: Case, symptom: Symptom) -> Reproduction:
    """Run the case in fresh processes until it shows the symptom. Raises `Unconfirmed`."""
    for _ in range(1 if symptom.kind == "hang" else TRIES_TO_SEE):
        worker.refresh()
        judgement = judge_once(worker, case)
        if failure := judgement.showing(symptom):
            return Reproduction(judgement, failure)
    raise Unconfirmed(f"{symptom.label} did not show again in a fresh process")


def judge_quickly(worker: Worker, case: Case) -> Judgement | None:
    """Return the judgement under a short timeout, or None if relayfuzz cannot run the case."""
    try:
        return judge_once(worker, case, short_timeout=True)
    except OwnFault:  # A cut-down graph that PyTorch cannot trace, say.
        return None


def find_symptom(worker: Worker, case: Case, symptom: Symptom) -> Failure | None:
    """Return the case's failure with this symptom, if one quick run shows it."""
    judgement = judge_quickly(worker, case)
    return judgement.showing(symptom) if judgement else None


def find_symptom_in(
    worker: Worker, case: Case, kept: Collection[str], symptom: Symptom
) -> Failure | None:
    """Return the failure of the `kept` nodes alone, with reference values in place of the rest."""
    if not kept:
        return None
    part = extract_subgraph(case.program, kept, plain_values(case.program))
    return find_symptom(worker, case.with_program(part), symptom)


def shrink_on(
    worker: Worker, case: Case, fails: Callable[[Case], bool], how: ShrinkSettings
) -> Case:
    """Return the case as small as it gets in the CPU time that is allowed."""
    end, smallest, refusals = cpu_clock(worker) + how.seconds, case, 0
    is_faithful = faithful.faithful_to(case) if how.is_faithful else lambda _: True

    def fails_alike(candidate: Case) -> bool:
        nonlocal smallest, refusals
        if not is_faithful(candidate):
            return False
        smallest, refusals = (candidate, 0) if fails(candidate) else (smallest, refusals + 1)
        return not refusals

    def go_on() -> bool:
        is_stuck = refusals >= REFUSALS_IF_LARGE and has_large_tensor(smallest)
        return cpu_clock(worker) < end and not is_stuck

    case = shrink(case, fails_alike, go_on, faithful.PASSES if how.is_faithful else PASSES)
    if how.is_faithful and how.anonymiser:
        passes = [one_input_set, how.anonymiser.generated_data]
        return shrink(case, fails_alike, passes=passes, key=how.anonymiser.sort_key)
    return case


def has_large_tensor(case: Case) -> bool:
    return any(x.size > LARGE for x in case.program.leaves.values())


def earlier_fault(worker: Worker, case: Case, in_script: bool) -> Reproduction | None:
    """Return a failure of part of a minimal case, of which its own is only a consequence.

    That is a wrong value or type. In the first nodes of a converted program a crash counts too, as
    what follows trips over the converter's ill-typed output.
    """
    program, names = case.program, list(case.program.nodes)
    parts = [program.returning(name) for name in names[:-1][:MAX_PREFIXES]]
    if parts and not in_script:  # Alone, the last node may fail on another executor only.
        parts.append(extract_subgraph(program, names[-1:], plain_values(program)))
    for part in parts:
        if judgement := judge_quickly(worker, case.with_program(part)):
            for failure in judgement.failures:
                is_converted = in_script or (case.converter and names[-1] not in part.nodes)
                ill_typed = is_converted and failure.crash and not failure.crash.has_workaround
                if failure.symptom.kind == "wrong-result" or ill_typed:
                    return Reproduction(judgement, failure)
    return None


def on_fewest_engines(failure: Failure) -> Case:
    """Return the failure's case on one engine, or on two where the failure is that they differ."""
    return on_engines(
        failure.case, failure.engines[: 2 if failure.symptom.kind == "undefined" else 1]
    )


def reduce_failure(worker: Worker, first: Reproduction, how: ShrinkSettings) -> tuple[Case, float]:
    """Return the minimal case, set to run on every executor, and the share of runs that fail."""
    symptom = first.failure.symptom
    target = first.failure.engines[0].target
    # An executor that was right must stay right, or this has become some other bug.
    witness = [e.executor for e in first.judgement.engines("ok") if e.target == target][:1]
    if symptom.kind != "wrong-result":
        witness = []

    allowed = domains_left_by(first.failure.case)

    def shows(case: Case) -> bool:
        return find_symptom(worker, case, symptom) is not None

    def shrink_case(case: Case, attempts: int) -> Case:
        def fails(candidate: Case) -> bool:
            if not domains_left_by(candidate) <= allowed:
                return False  # A real bug must not slide into undefined behaviour.
            tries = (find_symptom(worker, candidate, symptom) for _ in range(attempts))
            if not (failure := next(filter(None, tries), None)):
                return False
            if how.is_regression and not is_regression(worker, failure):
                return False
            return not witness or not shows(candidate.with_run(executors=tuple(witness)))

        return shrink_on(worker, case, fails, how)

    def failure_rate(case: Case, tries: int) -> float:
        return max(sum(shows(case) for _ in range(tries)), 1) / tries

    case, rate = shrink_case(on_fewest_engines(first.failure), attempts=1), 1.0
    if symptom.kind != "hang" and failure_rate(case, 4) < 1:
        case = shrink_case(case, attempts=math.ceil(3 / failure_rate(case, TRIES_FOR_A_RATE)))
        rate = failure_rate(case, TRIES_FOR_A_RATE)
    executors = tuple(dict.fromkeys([*case.run.backend.executors, *case.run.executors]))
    return case.with_run(executors=executors), rate


def domains_left_by(case: Case) -> set[str | None]:
    return {value.left_domain for p in case.variants for _, value, _ in evaluations(p, 1)}


def cpu_clock(worker: Worker) -> float:
    """Return the CPU seconds that this process, its frontends and the worker have used."""
    of_frontends = sum(frontend_named(source).cpu_seconds() for source in FRONTENDS)
    return time.process_time() + of_frontends + worker.cpu_seconds()
