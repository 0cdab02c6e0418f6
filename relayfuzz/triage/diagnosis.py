"""Finds a failure's minimal case, what is to blame, and so the identity of its cause."""

import math
from dataclasses import dataclass, field, replace

from relayfuzz.execute.worker import Worker
from relayfuzz.judge.verdict import Failure
from relayfuzz.program.pattern import Condition
from relayfuzz.reference.traits import traits_of
from relayfuzz.render.names import with_short_names
from relayfuzz.store.identity import Identity
from relayfuzz.store.known import Known
from relayfuzz.store.records import Circumstances
from relayfuzz.triage.baseline import SURE, is_regression
from relayfuzz.triage.blame import guilty_pass
from relayfuzz.triage.cause import key_of, signature_of
from relayfuzz.triage.conditions import Neighbours, try_variants
from relayfuzz.triage.conversion import as_native
from relayfuzz.triage.location.changes import locate_change, locate_new_code
from relayfuzz.triage.location.clues import Clues
from relayfuzz.triage.location.locators import locate
from relayfuzz.triage.reduction import (
    Reproduction,
    ShrinkSettings,
    Unconfirmed,
    earlier_fault,
    find_symptom,
    reduce_failure,
    reproduce,
)
from relayfuzz.triage.title import is_conversion


@dataclass(frozen=True)
class Minimal:
    """A failure that has been shrunk."""

    seen: Reproduction
    """The reproduction of the minimal case, on every executor."""
    rate: float = 1.0
    """The share of runs in which the minimal case fails."""
    is_regression: bool = False
    """Whether there is a baseline, and the minimal case passes there."""


@dataclass(frozen=True)
class Diagnosis:
    """What is known of the cause of a minimal failure."""

    identity: Identity
    conditions: tuple[Condition, ...] = ()
    """The conditions of the case itself. Its identity may have those of its native form."""
    circumstances: Circumstances = field(default_factory=lambda: Neighbours().in_words)
    guilty_pass: str | None = None
    in_converter: bool = False


def minimise(worker: Worker, first: Reproduction, how: ShrinkSettings) -> Minimal:
    """Shrink a failure, or the earlier one that it follows from. Raises `Unconfirmed`."""
    symptom = first.failure.symptom
    if symptom.kind == "undefined":  # It is no bug, and often too flaky to shrink.
        how = replace(how, seconds=how.seconds / 6)
    case, rate = reduce_failure(worker, first, how)
    earlier = earlier_fault(worker, case, first.failure.in_script)
    if earlier and (not how.is_regression or is_regression(worker, earlier.failure)):
        return minimise(worker, earlier, how)
    seen = reproduce(worker, case, symptom)
    return Minimal(seen, rate, is_regression(worker, seen.failure, math.ceil(SURE / rate)))


def with_plain_names(worker: Worker, minimal: Minimal) -> Minimal:
    """Return the failure with short names for its values, unless TVM's message quotes one."""
    case, symptom = minimal.seen.failure.case, minimal.seen.failure.symptom
    try:
        seen = reproduce(worker, case.with_program(with_short_names(case.program)), symptom)
    except Unconfirmed:
        return minimal
    return replace(minimal, seen=seen)


def diagnose(worker: Worker, minimal: Minimal, how: ShrinkSettings) -> Diagnosis:
    """Return the conditions, the place and the culprit of a minimal failure."""
    failure = primary_failure(minimal.seen)
    case, keys = failure.case, (key_of(failure),)
    identity = Identity(case.run.backend.name, keys, signature_of(failure))
    if failure.symptom.kind == "undefined":
        return Diagnosis(identity)
    # A crash that the backend lists is one bug, whatever leads to it.
    is_listed = failure.crash and failure.crash.has_workaround
    neighbours = Neighbours() if is_listed else try_variants(worker, failure, minimal.rate)
    traits = neighbours.needed(traits_of(case))
    form = () if is_listed else neighbours.unvaried(case)
    identity = replace(identity, traits=traits, conditions=neighbours.conditions, form=form)
    found = Diagnosis(identity, neighbours.conditions, neighbours.in_words)
    in_converter = is_conversion(failure)
    is_foreign = case.program.source != case.run.backend.native_source
    if is_foreign and not in_converter and not is_listed and (native := as_native(worker, case)):
        if alike := find_symptom(worker, native, failure.symptom):
            return diagnose_native(worker, alike, found, how)
        in_converter = bool(case.converter)
    may_blame_pass = minimal.rate == 1 and not in_converter and not is_listed
    guilty = guilty_pass(worker, failure) if may_blame_pass else None
    in_converter = in_converter or looks_like_converter(minimal.seen, guilty)
    passing = [variant.case for variant in neighbours.passing]
    is_hang = failure.symptom.kind == "hang"  # Tracing it would only time out again.
    location = None if is_hang else locate(Clues(worker, failure, in_converter, guilty, passing))
    if minimal.is_regression:
        location = locate_change(worker, failure, location)
    if location:
        in_converter = location.file.startswith(case.run.backend.converter_folder)
    identity = replace(identity, location=location)
    return replace(found, identity=identity, guilty_pass=guilty, in_converter=in_converter)


def against_campaign(worker: Worker, minimal: Minimal, found: Diagnosis, known: Known) -> Diagnosis:
    """Return the diagnosis, placed in what has changed since a campaign that lacks the bug."""
    failure, old = minimal.seen.failure, known.code.get(worker.build.library_checksum)
    if not old or worker.toolchain.baseline or known.explains(found.identity):
        return found
    if failure.symptom.kind in ("hang", "undefined"):
        return found
    if not (location := locate_new_code(worker, failure, old)):
        return found
    in_converter = location.file.startswith(failure.case.run.backend.converter_folder)
    identity = replace(found.identity, location=location)
    return replace(found, identity=identity, in_converter=in_converter)


def diagnose_native(
    worker: Worker, failure: Failure, outer: Diagnosis, how: ShrinkSettings
) -> Diagnosis:
    """Diagnose the native form of another source's program, which a native one may find too."""
    how = ShrinkSettings(how.seconds, is_regression=is_regression(worker, failure))
    try:
        seen = reproduce(worker, failure.case, failure.symptom)
        inner = diagnose(worker, minimise(worker, seen, how), how)
    except Unconfirmed:
        return outer
    own, converted = inner.identity, outer.identity
    traits = tuple(dict.fromkeys(own.traits + converted.traits))
    identity = replace(own, keys=own.keys + converted.keys, traits=traits)
    return replace(
        outer, identity=identity, guilty_pass=inner.guilty_pass, in_converter=inner.in_converter
    )


def primary_failure(seen: Reproduction) -> Failure:
    """Return the failure that is diagnosed. Differing crashes of one minimal case are one bug."""
    crashes = [f for f in seen.judgement.failures if f.crash and not f.crash.has_workaround]
    return crashes[0] if seen.failure in crashes else seen.failure


def looks_like_converter(seen: Reproduction, guilty: str | None) -> bool:
    """Return whether the converter seems at fault, where its output cannot be judged.

    The sign is an ill-typed module, or that every engine fails, as all run what it made.
    """
    failure = seen.failure
    if not failure.case.converter or (failure.crash and failure.crash.has_workaround):
        return False
    if failure.crash and failure.crash.matches(["DiagnosticError", "source maps are not"]):
        return not guilty
    return not seen.judgement.engines("ok") and "llvm" in failure.case.run.targets and not guilty
