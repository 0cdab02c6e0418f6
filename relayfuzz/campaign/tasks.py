"""The kinds of task that a worker slot runs."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from random import Random
from typing import cast

from relayfuzz.campaign import screening
from relayfuzz.campaign.audit import engine_to_audit, fast_path_differs
from relayfuzz.campaign.settings import Plan
from relayfuzz.campaign.task_result import TaskResult
from relayfuzz.casefile.dump import dump_case
from relayfuzz.casefile.load import parse_case
from relayfuzz.execute.worker import Worker
from relayfuzz.generate.config import GeneratorConfig
from relayfuzz.generate.programs import draw_case, drawable
from relayfuzz.judge.judging import judge, on_engines
from relayfuzz.judge.verdict import Failure, Judgement, Kind, Symptom
from relayfuzz.program.case import Case
from relayfuzz.program.pattern import Pattern
from relayfuzz.store.known import Known
from relayfuzz.store.records import (
    FAST_PATH_DIFFERED,
    NEWLY_DECLINED,
    Cause,
    Finding,
    QueuedFailure,
)
from relayfuzz.triage.adoption import adopt
from relayfuzz.triage.baseline import is_regression
from relayfuzz.triage.conditions import presumed_conditions
from relayfuzz.triage.deduplication import match_known_causes
from relayfuzz.triage.finding import Unproven
from relayfuzz.triage.investigation import USUAL, Investigation, investigate
from relayfuzz.triage.isolation import isolate
from relayfuzz.triage.patterns import occurrences, pattern_of
from relayfuzz.triage.reduction import (
    Reproduction,
    ShrinkSettings,
    Unconfirmed,
    judge_quickly,
    on_fewest_engines,
    reproduce,
    shrink_on,
)
from relayfuzz.triage.standing import replay_finding

UNSUPPORTED = "unsupported"
"""The cause under which patterns that TVM declines are kept. It has no finding."""
DECLINED = ShrinkSettings(seconds=10)
"""How a program that TVM declines is shrunk, to learn which pattern to avoid."""


@dataclass(frozen=True)
class FuzzTask:
    """Draws one program and judges it. A failure with no known cause is queued for triage."""

    plan: Plan
    number: int
    causes: Mapping[str, Cause]
    fast_path: bool = True
    """Whether to use the fast path. It is False once the campaign has dropped it for this build."""

    def __str__(self) -> str:
        return f"program {self.number} of seed {self.plan.seed}"

    def run(self, worker: Worker, task_result: TaskResult) -> None:
        task_result.counts["programs"] += 1
        rng, config = self.plan.draw_config(self.number)
        if self.number < len(self.plan.configs):  # The page shows which were never reached.
            task_result.counts.update({f"drawable:{op.name}": 0 for op in drawable(config)})
        case = self.draw(rng, config)
        judgement = judge(worker, case)
        if self.drops_fast_path(worker, judgement, case, task_result):
            judgement = judge(worker, case)
        task_result.counts.update(tally_of(judgement))
        self.follow_up(worker, case, judgement, rng, task_result)
        chances = avoided(self.causes)
        for rng, config, corner in self.plan.corners_beside(self.number):
            if screened := corner.draw(rng, replace(config, avoided=chances)):
                self.screen(worker, screened, rng, task_result)

    def draw(self, rng: Random, config: GeneratorConfig) -> Case:
        # Shallow bugs come first, and small programs find them sooner and shrink at once.
        size = min(config.max_nodes, 4 + self.number // 12)
        return draw_case(rng, replace(config, max_nodes=size, avoided=avoided(self.causes)))

    def screen(self, worker: Worker, case: Case, rng: Random, task_result: TaskResult) -> None:
        """Screen a corner. Its work is counted apart, as only one executor has checked it."""
        task_result.counts["screened_programs"] += 1
        for part, judgement in screening.screen(worker, case):
            task_result.counts["screened_operators"] += len(judgement.checked)
            self.follow_up(worker, part, judgement, rng, task_result)

    def follow_up(
        self, worker: Worker, case: Case, judgement: Judgement, rng: Random, task_result: TaskResult
    ) -> None:
        """Count or queue each of a program's failures, and learn what TVM declines."""
        hits: list[str] = []
        for failure in judgement.failures:
            causes = possible_causes(self.causes, is_regression(worker, failure))
            names, left = match_known_causes(worker, failure, causes, rng)
            hits += names
            parts = isolate(worker, left) if left else ()
            task_result.queue += [queue_entry(worker, part, judgement) for part in parts]
        task_result.hits += hits
        task_result.tracks += (tracks := self.tracks_of(case, {*hits, judgement.verdict}))
        familiar = any(name == UNSUPPORTED for name, *_ in tracks)
        if is_newly_declined(worker, case, judgement):
            task_result.counts[NEWLY_DECLINED] += 1
            task_result.log = (
                f"TVM declines this, and the baseline runs it.\n{dump_case(case):.20000}"
            )
        elif judgement.verdict == UNSUPPORTED and not familiar:
            minimal = shrink_on(worker, case, partial(is_declined, worker), DECLINED)
            if pattern := pattern_of(case, minimal, presumed_conditions(minimal)):
                task_result.tracks.append((UNSUPPORTED, pattern, UNSUPPORTED, True))

    def drops_fast_path(
        self, worker: Worker, judgement: Judgement, case: Case, task_result: TaskResult
    ) -> bool:
        """Return whether the fast path was just turned off, as an audited job differed without it.

        One job in fifty is run both ways.
        """
        engine = engine_to_audit(case, self.number) if worker.uses_fast_path else None
        if not engine or judgement.results[engine].status in ("skipped", "hang"):
            return False
        task_result.counts["audited_jobs"] += 1
        if fast_path_differs(worker, case, engine):
            worker.uses_fast_path = False
            task_result.counts[FAST_PATH_DIFFERED] += 1
            task_result.log = (
                f"The fast path changes the result on {engine}.\n{dump_case(case):.20000}"
            )
        return not worker.uses_fast_path

    def tracks_of(self, case: Case, failed: set[str]) -> list[tuple[str, Pattern, str, bool]]:
        """Return each known pattern in the case, with whether its cause's id is in `failed`."""
        known = {pattern for cause in self.causes.values() for pattern in cause.patterns}
        met = {pattern for pattern, _ in occurrences(case, known)}
        return [
            (name, pattern, track.symptom, name in failed)
            for name, cause in self.causes.items()
            for pattern, track in cause.patterns.items()
            if pattern in met
        ]


@dataclass(frozen=True)
class TriageTask:
    """Turns a queued failure into a finding, or into one more hit for a known one."""

    id: int
    queued: QueuedFailure
    causes: Mapping[str, Cause]
    known: Known
    fast_path: bool = True

    def __str__(self) -> str:
        return f"a queued failure ({self.queued.kind})"

    def run(self, worker: Worker, task_result: TaskResult) -> None:
        case = parse_case(self.queued.case.encode(), Path("queued.yaml"))
        symptom = Symptom(cast(Kind, self.queued.kind), self.queued.detail)
        task_result.counts[f"shrunk:{symptom.label}"] += 1
        try:
            seen = reproduce(worker, case, symptom)
            # Its cause may have become known while it waited.
            causes = possible_causes(self.causes, is_regression(worker, seen.failure))
            names, left = match_known_causes(worker, seen.failure, causes, Random(self.id))
            task_result.hits += names
            if left:
                seen = reproduce(worker, left.case, symptom) if names else seen
                done = self.explain(worker, seen, task_result)
                task_result.investigations.append(done)
                task_result.counts[f"found:{symptom.label}"] += done.finding is not None
        except Unconfirmed as reason:
            tally = "unproven" if isinstance(reason, Unproven) else "unconfirmed"
            would_count = symptom.kind != "undefined" and not self.queued.old_on
            task_result.counts[tally] += would_count
            task_result.log = f"Not reported, as {reason}.\n{self.queued.case:.20000}"

    def explain(self, worker: Worker, seen: Reproduction, task_result: TaskResult) -> Investigation:
        """Adopt the known bug that the failure is, and queue what is left, or else shrink it."""
        how = replace(USUAL, is_regression=is_regression(worker, seen.failure))
        adopted = (
            None if how.is_regression else adopt(worker, seen.failure, self.known, self.causes)
        )
        if not adopted:
            return investigate(worker, seen, self.causes, how, self.known)
        done, left = adopted
        task_result.counts["adopted"] += 1
        task_result.queue += [queue_entry(worker, left, seen.judgement)] if left else []
        return done


@dataclass(frozen=True)
class ReplayTask:
    """Replays a finding from another build or baseline, to learn how it stands on these."""

    finding: Finding
    case: Case
    fast_path: bool = True

    def __str__(self) -> str:
        return f"the replay of {self.finding.id}"

    def run(self, worker: Worker, task_result: TaskResult) -> None:
        task_result.replayed.append(replay_finding(worker, self.finding, self.case))


Task = FuzzTask | TriageTask | ReplayTask


def possible_causes(causes: Mapping[str, Cause], is_regression: bool) -> dict[str, Cause]:
    """Return the causes that a failure may have. No old bug explains a regression."""
    return {name: c for name, c in causes.items() if c.is_regression or not is_regression}


def avoided(causes: Mapping[str, Cause]) -> dict[Pattern, float]:
    """Return the chance with which the generator avoids each known pattern.

    A pattern that seldom fails hides little, so it is seldom avoided. None is avoided always.
    """
    return {
        pattern: min(0.98, 1.5 * track.precision)
        for cause in causes.values()
        if cause.steered
        for pattern, track in cause.patterns.items()
    }


def tally_of(judgement: Judgement) -> dict[str, int]:
    """Return what one judgement adds to the campaign's counts."""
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


def queue_entry(worker: Worker, failure: Failure, judgement: Judgement) -> QueuedFailure:
    """Return the failure with only the engines needed to reproduce it, and one that passed."""
    case = on_fewest_engines(failure)
    if failure.symptom.kind == "wrong-result":
        witness = [e for e in judgement.engines("ok") if e.target in case.run.targets][:1]
        case = on_engines(case, [*failure.engines[:1], *witness])
    old_on = "" if is_regression(worker, failure) else worker.baseline_id
    return QueuedFailure(failure.symptom.kind, failure.symptom.detail, dump_case(case), old_on)


def is_newly_declined(worker: Worker, case: Case, judgement: Judgement) -> bool:
    """Return whether an engine declines the case by a listed error, and runs it on the baseline."""
    declining = [engine for engine, result in judgement.results.items() if result.expected_error]
    if not declining or not worker.toolchain.baseline:
        return False
    there = judge(worker.baseline, on_engines(case, declining))
    return any(engine in declining for engine in there.engines("ok"))


def is_declined(worker: Worker, case: Case) -> bool:
    judgement = judge_quickly(worker, case)
    return judgement is not None and judgement.verdict == UNSUPPORTED
