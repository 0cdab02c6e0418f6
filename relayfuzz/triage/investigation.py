"""Runs all the steps of triage, from a reproduced failure to a finding and its files."""

from collections.abc import Container
from dataclasses import dataclass, replace

from relayfuzz.casefile.dump import dump_case
from relayfuzz.execute.worker import Worker
from relayfuzz.judge.verdict import Symptom
from relayfuzz.program.pattern import Pattern
from relayfuzz.render.repro import DATA_FILE
from relayfuzz.report.issue import Origin, issue_text
from relayfuzz.store.records import Finding
from relayfuzz.triage.diagnosis import Diagnosis, diagnose
from relayfuzz.triage.finding import make_finding
from relayfuzz.triage.recheck import recheck
from relayfuzz.triage.reduction import Reproduction, ShrinkSettings

SHRINK_SECONDS = 60.0


@dataclass(frozen=True)
class Investigation:
    """What triage learned about one failure."""

    key: str
    symptom: Symptom
    pattern: Pattern | None
    finding: Finding | None
    """The new finding, or None if the key was known already."""
    files: dict[str, bytes]


def investigate(
    worker: Worker,
    first: Reproduction,
    known_keys: Container[str] = (),
    seconds: float = SHRINK_SECONDS,
) -> Investigation:
    """Diagnose a failure, and write it up unless its key is known. Raises `Unconfirmed`.

    `seconds` bounds the CPU time of shrinking.
    """
    found = diagnose(worker, first, known_keys, ShrinkSettings(seconds))
    written = (None, {}) if found.key in known_keys else write_up(worker, found)
    return Investigation(found.key, found.seen.failure.symptom, found.pattern, *written)


def write_up(worker: Worker, found: Diagnosis) -> tuple[Finding, dict[str, bytes]]:
    """Return the finding, rechecked on current TVM, and the files for its folder."""
    failure = found.seen.failure
    finding, files = make_finding(worker, found)
    if again := recheck(worker, failure, found.rate):
        finding = replace(finding, upstream=again.state)
    if again and again.upstream_finding:
        finding = replace(finding, upstream_title=again.upstream_finding.finding.title)
        files |= again.upstream_finding.files
    origin = Origin.of(failure.case.program.frontend)
    texts = {
        "case.yaml": f"# {finding.title}\n{dump_case(failure.case, DATA_FILE)}",
        "report.md": issue_text(finding, origin, worker.build, files["repro.py"].decode(), again),
    }
    return finding, files | {name: text.encode() for name, text in texts.items()}
