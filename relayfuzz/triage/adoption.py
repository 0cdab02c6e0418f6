"""Files a known bug from its own minimal case when it is first met, so that nothing is shrunk."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path

from relayfuzz.casefile.load import parse_case
from relayfuzz.errors import BadInput
from relayfuzz.execute.worker import Worker
from relayfuzz.judge.judging import judge_once
from relayfuzz.judge.verdict import Failure, Symptom
from relayfuzz.program.case import Case
from relayfuzz.program.pattern import Pattern
from relayfuzz.reference.traits import traits_of
from relayfuzz.store.identity import Identity
from relayfuzz.store.known import Example, Known
from relayfuzz.store.records import Cause, cause_of
from relayfuzz.triage.baseline import is_regression
from relayfuzz.triage.cause import key_of, signature_of
from relayfuzz.triage.deduplication import MAX_GUESSES, failing_parts, failure_without
from relayfuzz.triage.diagnosis import Diagnosis, Minimal
from relayfuzz.triage.investigation import Investigation, write_up
from relayfuzz.triage.patterns import occurrences, pattern_of
from relayfuzz.triage.reduction import Reproduction, Unconfirmed


def adopt(
    worker: Worker, failure: Failure, known: Known, causes: Mapping[str, Cause]
) -> tuple[Investigation, Failure | None] | None:
    """Return the known bug that a part of the failure is, and any failure of the other nodes.

    That part must fail alone and meet the bug's conditions, and the bug's own case must fail on
    this build in the same way. None means that the failure needs triage of its own.
    """
    candidates = candidate_bugs(failure, known, causes)
    for identity, example, case, pattern in islice(candidates, MAX_GUESSES):
        for _, covered, part in failing_parts(worker, failure, [pattern]):
            if not identity.explains(presumed_identity(part)):
                continue
            with suppress(Unconfirmed):
                minimal = confirm(worker, case, failure.symptom)
                written = write_up(worker, minimal, diagnosis_of(worker, identity, example))
                done = Investigation(failure.symptom, pattern, None, *written)
                return done, failure_without(worker, failure, covered)
    return None


def candidate_bugs(
    failure: Failure, known: Known, causes: Mapping[str, Cause]
) -> Iterator[tuple[Identity, Example, Case, Pattern]]:
    """Yield each known bug that the campaign has not met, and whose pattern is in the failure."""
    ops, signature = set(failure.case.program.ops), signature_of(failure)
    for bug in known.bugs:
        identity, example = bug.identity, bug.example
        if not example or example.kind != failure.symptom.kind or not ops.issuperset(example.ops):
            continue
        if (identity.backend, identity.signature) != (failure.case.run.backend.name, signature):
            continue
        if cause_of(identity, False, causes):
            continue
        with suppress(BadInput):  # The user may have edited a baseline's case.
            case = parse_case(example.case.encode(), Path("known.yaml"))
            pattern = pattern_of(case, case, identity.conditions)
            if pattern and any(occurrences(failure.case, [pattern])):
                yield identity, example, case, pattern


def presumed_identity(failure: Failure) -> Identity:
    """Return the identity that a failure would have if it needed all its traits."""
    case = failure.case
    traits = tuple(traits_of(case))
    return Identity(case.run.backend.name, (key_of(failure),), signature_of(failure), None, traits)


def confirm(worker: Worker, case: Case, symptom: Symptom) -> Minimal:
    """Run a known bug's case once. Raises `Unconfirmed` unless it is that old bug here."""
    if worker.has_targets(case.run.targets):
        worker.refresh()
        judgement = judge_once(worker, case)
        if (failure := judgement.showing(symptom)) and not is_regression(worker, failure):
            return Minimal(Reproduction(judgement, failure))
    raise Unconfirmed("the known bug does not show on this build")


def diagnosis_of(worker: Worker, identity: Identity, example: Example) -> Diagnosis:
    """Return what is known of a bug. The number of its line holds on its own build alone."""
    if identity.location and example.build != worker.build.id:
        identity = replace(identity, location=replace(identity.location, line=None))
    return Diagnosis(
        identity,
        identity.conditions,
        example.circumstances,
        example.guilty_pass,
        example.in_converter,
    )
