"""The result of one task, which the driver writes to the store."""

from collections import defaultdict
from dataclasses import dataclass, field

from relayfuzz.program.pattern import Pattern
from relayfuzz.store.records import Finding, QueuedFailure
from relayfuzz.store.writing import Store
from relayfuzz.triage.investigation import Investigation


@dataclass
class TaskResult:
    counts: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))
    hits: list[str] = field(default_factory=list)
    """The keys of causes that were seen."""
    tracks: list[tuple[str, Pattern, str, bool]] = field(default_factory=list)
    """Patterns that were met: the cause's key, the pattern, its symptom, and whether it failed."""
    queue: list[QueuedFailure] = field(default_factory=list)
    findings: list[tuple[Finding, dict[str, bytes]]] = field(default_factory=list)
    log: str = ""

    def add(self, done: Investigation) -> None:
        self.hits.append(done.key)
        if done.pattern:
            self.tracks.append((done.key, done.pattern, done.symptom.steady.label, True))
        if done.finding:
            self.findings.append((done.finding, done.files))

    def record(self, store: Store) -> list[Finding]:
        """Write this to the store, inside the caller's transaction, and return the new findings."""
        store.count(self.counts)
        new = [added for found in self.findings if (added := store.add_finding(*found))]
        for key in self.hits:
            store.hit(key)
        for key, pattern, symptom, failed in self.tracks:
            store.count_pattern(key, pattern, symptom, failed=failed)
        for queued in self.queue:
            store.enqueue(queued)
        return new
