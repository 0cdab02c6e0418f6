"""Tells whether a replayed case has got worse or better than on a baseline."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from relayfuzz.campaign.baselines import known_from, latest_findings
from relayfuzz.casefile.dump import dump_case
from relayfuzz.casefile.load import load_case
from relayfuzz.errors import BadInput
from relayfuzz.execute.worker import Worker
from relayfuzz.judge.judging import judge
from relayfuzz.judge.verdict import Failure, Judgement
from relayfuzz.program.case import Case
from relayfuzz.program.tensors import digest
from relayfuzz.render.repro import DATA_FILE
from relayfuzz.store.known import Known
from relayfuzz.store.reading import read_replays
from relayfuzz.store.records import EngineRow, Finding
from relayfuzz.triage.baseline import FAILED, SURE
from relayfuzz.triage.diagnosis import diagnose, minimise
from relayfuzz.triage.evidence import engine_rows
from relayfuzz.triage.investigation import USUAL
from relayfuzz.triage.reduction import ShrinkSettings, Unconfirmed, reproduce

Change = Literal["worse", "fixed", "same"]

AS_SHRINK_DOES = ShrinkSettings(seconds=60, is_faithful=True)


@dataclass(frozen=True)
class Record:
    """What the campaigns that were given with --known hold."""

    known: Known
    replays: dict[str, list[EngineRow]]
    findings: list[tuple[Path, Finding]]

    @staticmethod
    def of(folders: Sequence[Path]) -> "Record":
        replays = {key: rows for folder in folders for key, rows in read_replays(folder).items()}
        findings = [(folder, f) for folder in folders for f in latest_findings(folder)]
        return Record(known_from(folders), replays, findings)

    def engines_on(self, case: Case) -> list[EngineRow] | None:
        """Return how each engine fared on this very case, if that was recorded."""
        if rows := self.replays.get(checksum := checksum_of(case)):
            return rows
        for folder, finding in self.findings:
            if finding.ops == case.program.ops and not finding.fixed:
                with suppress(BadInput):
                    if checksum_of(load_case(folder / finding.dir / "case.yaml")) == checksum:
                        return finding.engines
        return None

    def explains(self, worker: Worker, failure: Failure) -> bool:
        """Return whether the failure, once shrunk, is one of the campaigns' bugs."""
        if self.known.bugs:
            with suppress(Unconfirmed):
                seen = reproduce(worker, failure.case, failure.symptom)
                for how in (AS_SHRINK_DOES, USUAL):
                    minimal = minimise(worker, seen, how)
                    found, seen = diagnose(worker, minimal, how), minimal.seen
                    if self.known.explains(found.identity):
                        return True
                    if not found.guilty_pass:  # Only a pass's bug may be known by other operators.
                        break
        return False


def checksum_of(case: Case) -> str:
    """Return a name for the case that no comment or layout of its file changes."""
    data = (digest(x) for program in case.variants for x in program.leaves.values())
    return hashlib.sha256(b"".join([dump_case(case, DATA_FILE).encode(), *data])).hexdigest()


def change_in(worker: Worker, case: Case, judgement: Judgement, record: Record | None) -> Change:
    """Return how a case differs from the worker's baseline and the record.

    With both, it is worse only if it is worse than each.
    """
    changes = [change_from_baseline(worker, case, judgement)] if worker.baseline_id else []
    if record:
        changes.append(change_from_record(worker, case, judgement, record))
    return "fixed" if "fixed" in changes else "same" if "same" in changes else "worse"


def change_from_baseline(worker: Worker, case: Case, judgement: Judgement) -> Change:
    """Return how the case differs on the two builds. What passes must do so on every try."""
    change = change_between(engine_rows(fresh_judgement(worker.baseline, case)), judgement)
    for _ in range(SURE if change != "same" else 0):
        before = engine_rows(fresh_judgement(worker.baseline, case))
        here = judgement if change == "worse" else fresh_judgement(worker, case)
        if change_between(before, here) != change:
            return "same"
    return change


def change_from_record(worker: Worker, case: Case, judgement: Judgement, record: Record) -> Change:
    """Return how the case differs from its record, or else whether its failures are known."""
    if before := record.engines_on(case):
        change = change_between(before, judgement)
        again = (change_between(before, fresh_judgement(worker, case)) for _ in range(SURE))
        return "same" if change == "fixed" and set(again) != {"fixed"} else change
    bugs = (failure for failure in judgement.failures if failure.symptom.kind != "undefined")
    return "same" if all(record.explains(worker, failure) for failure in bugs) else "worse"


def fresh_judgement(worker: Worker, case: Case) -> Judgement:
    """Judge a case in a process of its own, so that no verdict depends on the cases before it."""
    worker.refresh()
    return judge(worker, case)


def change_between(before: Sequence[EngineRow], judgement: Judgement) -> Change:
    """Return how a judgement differs from an earlier one.

    It is worse if an engine fails or declines where it passed, or is wrong where it crashed.
    """
    was = {(row["executor"], row["target"]): row["status"] for row in before}
    failed = {engine for engine, status in was.items() if status in FAILED}
    bugs = [failure for failure in judgement.failures if failure.symptom.kind != "undefined"]
    counted = [failure for failure in bugs if not (failed and failure.is_erratic)]
    for failure in counted:
        # A crash is no excuse for a wrong result, which nobody would notice.
        excuses = ("wrong", "skipped") if failure.output else (*FAILED, "skipped")
        if any(was.get((e.executor, e.target)) not in excuses for e in failure.engines):
            return "worse"
    for engine, result in judgement.results.items():
        if result.expected_error and was.get((engine.executor, engine.target)) == "ok":
            return "worse"
    passing = [*judgement.engines("ok"), *judgement.engines("compiled")]
    return "fixed" if failed and failed <= {(e.executor, e.target) for e in passing} else "same"
