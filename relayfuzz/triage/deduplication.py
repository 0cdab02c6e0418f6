"""Matches a failure against known causes, at the cost of a compilation or two."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from random import Random

from relayfuzz.execute.worker import Worker
from relayfuzz.judge.verdict import Failure
from relayfuzz.program.pattern import Pattern
from relayfuzz.store.records import Cause
from relayfuzz.triage.cause import signature_of
from relayfuzz.triage.patterns import occurrences
from relayfuzz.triage.reduction import find_symptom_in, on_fewest_engines

MAX_GUESSES = 4
DISTRUST = 0.5
"""The chance that a cause with no hits is left out of the matching. It falls with each hit."""


def match_known_causes(
    worker: Worker, failure: Failure, causes: Mapping[str, Cause], rng: Random
) -> tuple[list[str], Failure | None]:
    """Return the ids of the known causes of a failure, and what still fails without them."""
    if signature := signature_of(failure):
        for name, cause in causes.items():
            if not cause.identity or cause.identity.signature != signature:
                continue
            # A crash in a new form is worth shrinking once: it may be another bug.
            if not cause.steered or any(occurrences(failure.case, cause.patterns)):
                return [name], None
    names: list[str] = []
    left: Failure | None = failure
    patterns = trusted_patterns(failure, causes, rng)
    while left and (explained := match_pattern(worker, left, patterns)):
        name, left = explained
        names.append(name)
    return names, left


def trusted_patterns(
    failure: Failure, causes: Mapping[str, Cause], rng: Random
) -> dict[Pattern, str]:
    """Return the known patterns with this symptom, the likeliest first, with their causes' ids.

    A new cause may look like an old one. So a cause is sometimes left out, ever less often as it
    is confirmed, and its look-alike is then shrunk in full.
    """
    tracks = [
        (track.precision, pattern, name)
        for name, cause in causes.items()
        if rng.random() > DISTRUST * (1 + cause.hits) ** -0.5
        for pattern, track in cause.patterns.items()
        if track.symptom == failure.symptom.steady.label
    ]
    return {pattern: name for _, pattern, name in sorted(tracks, key=lambda row: -row[0])}


def match_pattern(
    worker: Worker, failure: Failure, patterns: Mapping[Pattern, str]
) -> tuple[str, Failure | None] | None:
    """Return the cause of a pattern that fails on its own, and any failure of the other nodes.

    The other nodes are run again since they may hold a second bug. None means that no pattern
    explains the failure.
    """
    for pattern, covered, _ in failing_parts(worker, failure, patterns):
        return patterns[pattern], failure_without(worker, failure, covered)
    return None


def failing_parts(
    worker: Worker, failure: Failure, patterns: Iterable[Pattern]
) -> Iterator[tuple[Pattern, set[str], Failure]]:
    """Yield each pattern that feeds the failure and fails alone, its nodes, and their failure."""
    case = on_fewest_engines(failure)
    if failure.output:
        case = case.with_program(case.program.returning(failure.output))
    for pattern, covered in islice(occurrences(case, patterns), MAX_GUESSES):
        is_whole = covered == failure.case.program.nodes.keys()
        if part := failure if is_whole else find_symptom_in(worker, case, covered, failure.symptom):
            yield pattern, covered, part


def failure_without(worker: Worker, failure: Failure, nodes: set[str]) -> Failure | None:
    """Return the failure that is left when reference values take the place of these nodes."""
    case = on_fewest_engines(failure)
    return find_symptom_in(worker, case, case.program.nodes.keys() - nodes, failure.symptom)
