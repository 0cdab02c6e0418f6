"""The two kinds of work that a lane is given."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from random import Random
from typing import cast

from relayfuzz.campaign.audit import engine_to_audit, fast_path_differs
from relayfuzz.campaign.haul import Haul
from relayfuzz.campaign.settings import Plan
from relayfuzz.casefile.dump import dump_case
from relayfuzz.casefile.load import parse_case
from relayfuzz.execute.worker import Worker
from relayfuzz.generate.programs import draw_case, drawable
from relayfuzz.judge.judging import judge, on_engines
from relayfuzz.judge.verdict import Failure, Judgement, Kind, Symptom
from relayfuzz.program.case import Case
from relayfuzz.program.pattern import Pattern
from relayfuzz.store.records import FAST_PATH_DIFFERED, Cause, Suspect
from relayfuzz.triage.finding import Unproven
from relayfuzz.triage.investigation import investigate
from relayfuzz.triage.isolation import isolated
from relayfuzz.triage.outlines import occurrences, pattern_of
from relayfuzz.triage.recognition import recognise
from relayfuzz.triage.reduction import (
    Shrinking,
    Unconfirmed,
    hasty_judgement,
    narrowed,
    shrunk_on,
    sighting,
)

UNSUPPORTED = "unsupported"
"""The key under which patterns that TVM declines are kept. It has no finding."""
DECLINED = Shrinking(seconds=10)


@dataclass(frozen=True)
class Explore:
    """Draw one program and judge it. What is not recognised comes back as a suspect."""

    plan: Plan
    number: int
    causes: Mapping[str, Cause]
    fast_path: bool = True
    """False once the campaign has dropped it for this build."""

    def __str__(self) -> str:
        return f"program {self.number} of seed {self.plan.seed}"

    def run(self, worker: Worker, haul: Haul) -> None:
        haul.counts["programs"] += 1
        rng, focus = self.plan.draw_focus(self.number)
        if self.number < len(self.plan.foci):  # The page shows which were never reached.
            haul.counts.update({f"drawable:{op.name}": 0 for op in drawable(focus)})
        # Shallow bugs come first, and small programs find them sooner and shrink at once.
        size = min(focus.max_nodes, 4 + self.number // 12)
        focus = replace(focus, max_nodes=size, shunned=shunned(self.causes))
        case = draw_case(rng, focus)
        judgement = judge(worker, case)
        if self.drops_fast_path(worker, judgement, case, haul):
            judgement = judge(worker, case)
        haul.counts.update(tally_of(judgement))
        for failure in judgement.failures:
            keys, left = recognise(worker, failure, self.causes, rng)
            haul.hits += keys
            if left:
                haul.suspects += [suspect_of(part, judgement) for part in isolated(worker, left)]
        self.track_patterns(case, {*haul.hits, judgement.verdict}, haul)
        familiar = any(key == UNSUPPORTED for key, *_ in haul.tracks)
        if judgement.verdict == UNSUPPORTED and not familiar:
            minimal = shrunk_on(worker, case, partial(is_declined, worker), DECLINED)
            if pattern := pattern_of(case.program, minimal.program):
                haul.tracks.append((UNSUPPORTED, pattern, UNSUPPORTED, True))

    def drops_fast_path(self, worker: Worker, judgement: Judgement, case: Case, haul: Haul) -> bool:
        """Run one job in fifty both ways, and stop using the fast path if they differ."""
        engine = engine_to_audit(case, self.number) if worker.uses_fast_path else None
        if not engine or judgement.results[engine].status in ("skipped", "hang"):
            return False
        haul.counts["audited_jobs"] += 1
        if fast_path_differs(worker, case, engine):
            worker.uses_fast_path = False
            haul.counts[FAST_PATH_DIFFERED] += 1
            haul.log = f"The fast path changes the result on {engine}.\n{dump_case(case):.20000}"
        return not worker.uses_fast_path

    def track_patterns(self, case: Case, failed: set[str], haul: Haul) -> None:
        known = {pattern for cause in self.causes.values() for pattern in cause.patterns}
        met = {pattern for pattern, _ in occurrences(case.program, known)}
        for key, cause in self.causes.items():
            tracks = ((p, track) for p, track in cause.patterns.items() if p in met)
            haul.tracks += [(key, p, track.symptom, key in failed) for p, track in tracks]


@dataclass(frozen=True)
class Examine:
    """Turn a suspect into a finding, or into one more hit for a known one."""

    id: int
    suspect: Suspect
    causes: Mapping[str, Cause]
    fast_path: bool = True

    def __str__(self) -> str:
        return f"a suspect ({self.suspect.kind})"

    def run(self, worker: Worker, haul: Haul) -> None:
        case = parse_case(self.suspect.case.encode(), Path("suspect.yaml"))
        symptom = Symptom(cast(Kind, self.suspect.kind), self.suspect.detail)
        haul.counts[f"shrunk:{symptom.label}"] += 1
        try:
            seen = sighting(worker, case, symptom)
            # Its cause may have become known while it waited.
            keys, left = recognise(worker, seen.failure, self.causes, Random(self.id))
            haul.hits += keys
            if left:
                seen = sighting(worker, left.case, symptom) if keys else seen
                haul.add(investigate(worker, seen, self.causes))
                haul.counts[f"found:{symptom.label}"] += len(haul.findings)
        except Unconfirmed as reason:
            haul.counts["unproven" if isinstance(reason, Unproven) else "unconfirmed"] += 1
            haul.log = f"Not reported, as {reason}.\n{self.suspect.case:.20000}"


Task = Explore | Examine


def shunned(causes: Mapping[str, Cause]) -> dict[Pattern, float]:
    """A pattern that seldom fails hides little, so it is seldom shunned. None is shunned always."""
    return {
        pattern: min(0.98, 1.5 * track.precision)
        for cause in causes.values()
        if cause.steered
        for pattern, track in cause.patterns.items()
    }


def tally_of(judgement: Judgement) -> dict[str, int]:
    never_ran = judgement.verdict == "inconclusive" and judgement.engines("compiled")
    return {
        "verdict:compiled" if never_ran else f"verdict:{judgement.verdict}": 1,
        "operators_checked": len(judgement.checked),
        "elements": judgement.elements,
        "judged_elements": judgement.judged_elements,
        **{
            f"expected:{r.expected_error}": 1
            for r in judgement.results.values()
            if r.expected_error
        },
        **{f"op:{op}": judgement.checked.count(op) for op in judgement.checked},
    }


def suspect_of(failure: Failure, judgement: Judgement) -> Suspect:
    """On the engines that it takes to show it, and on one that was right."""
    case = narrowed(failure)
    if failure.symptom.kind == "wrong-result":
        witness = [e for e in judgement.engines("ok") if e.target in case.run.targets][:1]
        case = on_engines(case, [*failure.engines[:1], *witness])
    return Suspect(failure.symptom.kind, failure.symptom.detail, dump_case(case))


def is_declined(worker: Worker, case: Case) -> bool:
    judgement = hasty_judgement(worker, case)
    return judgement is not None and judgement.verdict == UNSUPPORTED
