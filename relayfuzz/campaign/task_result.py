"""The result of one task, which the driver writes to the store."""

from collections import defaultdict
from dataclasses import dataclass, field, replace

from relayfuzz.program.pattern import Pattern
from relayfuzz.store.known import Known
from relayfuzz.store.records import Finding, QueuedFailure
from relayfuzz.store.writing import Store
from relayfuzz.triage.investigation import Investigation


@dataclass
class TaskResult:
    counts: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))
    hits: list[str] = field(default_factory=list)
    """The ids of causes that were seen."""
    tracks: list[tuple[str, Pattern, str, bool]] = field(default_factory=list)
    """Patterns that were met: the cause's id, the pattern, its symptom, and whether it failed."""
    queue: list[QueuedFailure] = field(default_factory=list)
    investigations: list[Investigation] = field(default_factory=list)
    replayed: list[Finding] = field(default_factory=list)
    """Earlier findings, as they now stand."""
    log: str = ""

    def record(self, store: Store, known: Known) -> list[Finding]:
        """Write this to the store, inside the caller's transaction, and return the new findings."""
        store.count(self.counts)
        new = [found for done in self.investigations if (found := record_one(store, done, known))]
        for name in self.hits:
            store.hit(name)
        for name, pattern, symptom, failed in self.tracks:
            store.count_pattern(name, pattern, symptom, failed=failed)
        for queued in self.queue:
            store.enqueue(queued)
        for finding in self.replayed:
            store.update(finding)
        return new


def record_one(store: Store, done: Investigation, known: Known) -> Finding | None:
    """Count an investigation for its cause, and return its finding if that is new to the store."""
    name, is_added, finding = done.known_as or "", False, done.finding
    if finding:
        # A bug keeps the id that it is known by, unless that names another symptom.
        bug = None if known.is_new(finding) else known.match(finding)
        if bug and bug.id.startswith(finding.kind):
            finding = replace(finding, id=bug.id)
        name, is_added = store.add_finding(finding, done.files)
    store.hit(name)
    if done.pattern:
        store.count_pattern(name, done.pattern, done.symptom.steady.label, failed=True)
    return replace(finding, id=name) if finding and is_added else None
