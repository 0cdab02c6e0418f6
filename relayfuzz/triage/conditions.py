"""Finds when a minimal case fails and when it passes, by running variants of it."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field

from relayfuzz.execute.worker import Worker
from relayfuzz.judge.verdict import Failure
from relayfuzz.program.case import Case
from relayfuzz.program.pattern import Condition, is_telling
from relayfuzz.reference.traits import is_about_form, traits_of
from relayfuzz.store.records import Circumstances
from relayfuzz.triage.reduction import cpu_clock, has_large_tensor, judge_quickly, on_fewest_engines
from relayfuzz.triage.variants import SIMPLER, Variant, changes_of, variants_of

SECONDS = 30.0
"""The CPU time after which no further variant is run."""
SECONDS_IF_LARGE = 3.0
"""The same for a case that would not shrink, which may need its very values."""


@dataclass(frozen=True)
class Neighbours:
    """The variants of a minimal case, by how they fared."""

    passing: list[Variant] = field(default_factory=list)
    failing: list[Variant] = field(default_factory=list)
    """Those with the same symptom. One that fails in another way is in neither list."""
    untried: list[Variant] = field(default_factory=list)
    """Those for which there was no time. They count as passing, so that no other bug is hidden."""

    def needed(self, traits: Iterable[str]) -> tuple[str, ...]:
        """Return those of the case's traits that every failing variant has too."""
        needless = {trait for variant in self.failing for trait in variant.lost}
        return tuple(trait for trait in traits if trait not in needless)

    def unvaried(self, case: Case) -> tuple[str, ...]:
        """Return the traits that are taken to be needed, since no variant shows otherwise.

        They are those that say which arguments are given and, for one operator, the rare ones.
        """
        is_alone = len(case.program.nodes) == 1
        varied = {trait for variant in self.passing for trait in variant.lost}
        return tuple(
            trait
            for trait in self.needed(traits_of(case))
            if is_about_form(trait) or (is_alone and is_telling(trait) and trait not in varied)
        )

    @property
    def in_words(self) -> Circumstances:
        """What the runs have shown. A condition is given by its narrowest trait."""
        shown = strictest(self.needed(variant.lost) for variant in self.passing)
        failing = {variant.change for variant in self.failing}
        return Circumstances(
            fails_when=list(dict.fromkeys(condition[0] for condition in shown)),
            passes=changes_of([v for v in self.passing if v.change not in failing]),
            also_fails=changes_of(self.failing),
        )

    @property
    def conditions(self) -> tuple[Condition, ...]:
        """For each variant that passes, the needed traits that it lacks."""
        return strictest(self.needed(variant.lost) for variant in self.passing + self.untried)


def try_variants(worker: Worker, failure: Failure, rate: float) -> Neighbours:
    """Run variants of a minimal failure, which shows in this share of runs."""
    seconds = SECONDS_IF_LARGE if has_large_tensor(failure.case) else SECONDS
    found, end = Neighbours(), cpu_clock(worker) + seconds
    for variant in variants_of(on_fewest_engines(failure), go_on=lambda: cpu_clock(worker) < end):
        # It tells nothing new to lose more than a variant that passes has lost.
        if any(set(known.lost) < set(variant.lost) for known in found.passing):
            continue
        if cpu_clock(worker) > end:
            found.untried.append(variant)
            continue
        for _ in range(1 if rate == 1 else math.ceil(3 / rate)):
            judgement = judge_quickly(worker, variant.case)
            if not judgement or judgement.failures:
                break
        if judgement and judgement.showing(failure.symptom):
            found.failing.append(variant)
        elif judgement and (judgement.verdict == "agree" or judgement.engines("compiled")):
            found.passing.append(variant)
    return found


def presumed_conditions(case: Case) -> tuple[Condition, ...]:
    """Return a shrunk case's conditions with no run: what is simpler must have passed."""
    return Neighbours(untried=variants_of(case, SIMPLER)).conditions


def strictest(conditions: Iterable[Condition]) -> tuple[Condition, ...]:
    """Return the conditions without the empty ones, and those that another implies."""
    distinct = list(dict.fromkeys(filter(None, conditions)))
    return tuple(c for c in distinct if not any(set(other) < set(c) for other in distinct))
