"""Runs all the steps of triage, from a reproduced failure to a finding and its files."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from relayfuzz.casefile.dump import dump_case
from relayfuzz.execute.worker import Worker
from relayfuzz.judge.verdict import Symptom
from relayfuzz.program.pattern import Pattern
from relayfuzz.render.repro import DATA_FILE
from relayfuzz.report.issue import Origin, issue_text
from relayfuzz.store.known import Known, shipped_link
from relayfuzz.store.records import Cause, Finding, cause_of
from relayfuzz.triage.diagnosis import (
    Diagnosis,
    Minimal,
    against_campaign,
    diagnose,
    minimise,
    with_plain_names,
)
from relayfuzz.triage.finding import make_finding
from relayfuzz.triage.patterns import pattern_of
from relayfuzz.triage.recheck import recheck
from relayfuzz.triage.reduction import Reproduction, ShrinkSettings

USUAL = ShrinkSettings(seconds=60)
NOTHING = Known(())


@dataclass(frozen=True)
class Investigation:
    """What triage learned about one failure."""

    symptom: Symptom
    pattern: Pattern | None
    known_as: str | None
    """The id of the finding that has its cause, if there was one already."""
    finding: Finding | None = None
    files: dict[str, bytes] = field(default_factory=dict)


def investigate(
    worker: Worker,
    first: Reproduction,
    causes: Mapping[str, Cause] | None = None,
    how: ShrinkSettings = USUAL,
    known: Known = NOTHING,
) -> Investigation:
    """Diagnose a failure, and write it up unless its cause is known. Raises `Unconfirmed`."""
    shrunk = minimise(worker, first, how)
    minimal = with_plain_names(worker, shrunk)
    found = against_campaign(worker, minimal, diagnose(worker, minimal, how), known)
    failure = shrunk.seen.failure
    pattern = pattern_of(first.failure.case, failure.case, found.conditions)
    if known_as := cause_of(found.identity, minimal.is_regression, causes or {}):
        return Investigation(failure.symptom, pattern, known_as)
    return Investigation(failure.symptom, pattern, None, *write_up(worker, minimal, found))


def write_up(
    worker: Worker, minimal: Minimal, found: Diagnosis
) -> tuple[Finding, dict[str, bytes]]:
    """Return the finding, rechecked on current TVM, and the files for its folder."""
    failure = minimal.seen.failure
    finding, files = make_finding(worker, minimal, found)
    if again := recheck(worker, failure, minimal.rate):
        finding = replace(finding, upstream=again.state)
    if again and again.upstream_finding:
        there = again.upstream_finding.finding
        finding = replace(finding, upstream_title=there.title, upstream_identity=there.identity)
        files |= again.upstream_finding.files
    finding = replace(finding, link=shipped_link(finding))
    origin = Origin.of(failure.case)
    texts = {
        "case.yaml": f"# {finding.title}\n{dump_case(failure.case, DATA_FILE)}",
        "report.md": issue_text(finding, origin, worker.build, files["repro.py"].decode(), again),
    }
    return finding, files | {name: text.encode() for name, text in texts.items()}
