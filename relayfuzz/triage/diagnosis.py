"""Finds a failure's minimal case, the pass or converter to blame, and so the key of its cause."""

from collections.abc import Container
from dataclasses import dataclass, replace

from relayfuzz.execute.worker import Worker
from relayfuzz.judge.verdict import Failure
from relayfuzz.program.pattern import Pattern
from relayfuzz.render.names import with_short_names
from relayfuzz.triage.blame import guilty_pass
from relayfuzz.triage.cause import key_of, key_without_shrinking
from relayfuzz.triage.conversion import as_native
from relayfuzz.triage.patterns import pattern_of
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
class Diagnosis:
    """A shrunk failure, with its key and what is to blame for it."""

    key: str
    seen: Reproduction
    """The reproduction of the minimal case, on every executor."""
    pattern: Pattern | None
    rate: float
    """The share of runs in which the minimal case fails."""
    guilty_pass: str | None = None
    in_converter: bool = False


def diagnose(
    worker: Worker, first: Reproduction, known_keys: Container[str], how: ShrinkSettings
) -> Diagnosis:
    """Shrink a failure, and return its key and what is to blame. Raises `Unconfirmed`.

    Blame is slow, so it is skipped where the key is one of `known_keys` without it.
    """
    symptom = first.failure.symptom
    if symptom.kind == "undefined":  # It is no bug, and often too flaky to shrink.
        how = replace(how, seconds=how.seconds / 6)
    minimal, rate = reduce_failure(worker, first, how)
    if earlier := earlier_fault(worker, minimal, first.failure.in_script):
        return diagnose(worker, earlier, known_keys, how)
    pattern = pattern_of(first.failure.case.program, minimal.program)
    try:
        seen = reproduce(worker, minimal.with_program(with_short_names(minimal.program)), symptom)
    except Unconfirmed:  # TVM's message may quote a name.
        seen = reproduce(worker, minimal, symptom)
    failure = seen.failure
    found = Diagnosis(key_of(primary_failure(seen), None), seen, pattern, rate)
    if failure.symptom.kind == "undefined" or (failure.crash and found.key in known_keys):
        return found
    if minimal.converter:
        if is_conversion(failure) or minimal.program.frontend.convention(minimal.program):
            return replace(found, in_converter=True)
        if not key_without_shrinking(failure) and (case := as_native(worker, failure.case)):
            if not find_symptom(worker, case, failure.symptom):
                return replace(found, in_converter=True)
            # The conversion is faithful, so this is a bug that a native program can find too.
            inner = diagnose(worker, reproduce(worker, case, failure.symptom), known_keys, how)
            return replace(found, key=inner.key, guilty_pass=inner.guilty_pass)
    guilty = guilty_pass(worker, failure) if rate == 1 else None
    key = found.key if failure.crash else key_of(failure, guilty)
    return replace(
        found, key=key, guilty_pass=guilty, in_converter=looks_like_converter(seen, guilty)
    )


def primary_failure(seen: Reproduction) -> Failure:
    """Return the failure that gives the key. Differing crashes of one minimal case are one bug."""
    crashes = [f for f in seen.judgement.failures if f.crash and not f.crash.has_workaround]
    return crashes[0] if seen.failure in crashes else seen.failure


def looks_like_converter(seen: Reproduction, guilty: str | None) -> bool:
    """Return whether the converter seems at fault, where its output cannot be judged as Relay.

    The sign is an ill-typed module, or that every engine is wrong, as all run what it made.
    """
    failure = seen.failure
    if not failure.case.converter or not failure.case.run.backend.interpreter:
        return False  # Engines that share every kernel prove nothing by all failing.
    if failure.crash:
        return failure.crash.matches(["DiagnosticError", "source maps are not populated"])
    everywhere = not seen.judgement.engines("ok") and "llvm" in failure.case.run.targets
    return failure.symptom.kind == "wrong-result" and everywhere and not guilty
