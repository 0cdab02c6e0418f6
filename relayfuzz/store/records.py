"""What the store holds. Plain data, so that reading it needs neither NumPy nor TVM."""

import json
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, TypedDict

from relayfuzz.program.pattern import Pattern
from relayfuzz.store.identity import Identity, Location

Upstream = Literal["reproduces", "fixed", "not-expressible"]

SEVERITY = ("wrong-result", "nondeterministic", "crash", "hang", "undefined")
"""The verdicts that are findings, the most severe first."""

FAST_PATH_DIFFERED = "fast_path_differed"
NEWLY_DECLINED = "newly_declined"

NOTICES = {
    NEWLY_DECLINED: "programs that the baseline runs were declined as unsupported (relayfuzz.log)",
    "waiting": "failures wait to be shrunk; `fuzz` on this folder goes on with them",
    "dropped": "failures were dropped, as too many like them were waiting",
    "unconfirmed": "failures did not show again, and were not reported (relayfuzz.log)",
    "unproven": "failures showed again, but their scripts did not fail (relayfuzz.log)",
    "faults": "tasks failed in relayfuzz itself or on this machine (relayfuzz.log)",
    FAST_PATH_DIFFERED: "jobs differed without the fast path, so it is off for this build "
    "(relayfuzz.log)",
}
"""By tally name, the words that follow its count in a warning to the user."""


class EngineRow(TypedDict):
    executor: str
    target: str
    opt_level: int
    status: str
    note: str
    simulated: bool
    """Whether a simulator stood in for the target's device."""


class ExpectedErrorCount(TypedDict):
    tvm: str
    stage: str
    place: str
    reason: str
    count: int
    """How many programs met the error."""


def expected_error_name(tvm: str, stage: str, place: str, reason: str) -> str:
    """Return the name under which an expected error is counted."""
    return " | ".join([tvm, stage, place, reason])


class GraphNode(TypedDict):
    name: str
    op: str
    """The operator's name, or `input`, or `constant`."""
    args: list[str]
    attrs: list[str]
    type: str


class Circumstances(TypedDict):
    """When a bug shows and when it does not, as the fields of a `Finding`."""

    fails_when: list[str]
    passes: list[str]
    also_fails: list[str]


@dataclass(frozen=True, kw_only=True)
class Finding:
    """One bug, as it is reported. It is stored as JSON, so a field added later needs a default."""

    id: str
    """Its name. It is given once, and no later triage changes it."""
    key: str
    """One line that describes its cause."""
    kind: str
    title: str
    source: str
    ops: list[str]
    blamed: Literal["converter", "executor"]
    guilty_pass: str | None
    rate: float
    """The share of runs in which it shows."""
    steered: bool
    """Whether the generator should avoid it. There is no need if it hides no other bug."""
    engines: list[EngineRow]
    differences: list[list[str]]
    """A table of the wrong elements, with a header row. It is empty for a crash."""
    error: str
    graph: list[GraphNode]
    upstream: Upstream | None = None
    upstream_title: str = ""
    """The title of the same failure on current TVM, if it was found on Relay and reproduces."""
    model_file: str = ""
    """The file with part of a user's model that replaces case.yaml. `graph` is then empty."""
    script_checksum: str = ""
    """The checksum of repro.py and its data files. It tells apart two cases with one key."""
    is_private: bool = False
    """Whether it needs a user's own values. They are in `private_dir`, and are never filed."""
    identity: Identity | None = None
    """What it is matched by. Format 1 has none: see `campaign.migration`."""
    upstream_identity: Identity | None = None
    labels: list[str] = field(default_factory=list)
    """Rules that it breaks, such as one of PyTorch's for promotion. They group findings."""
    fails_when: list[str] = field(default_factory=list)
    passes: list[str] = field(default_factory=list)
    """The changes to its case with which it passes, such as "without `mode`"."""
    also_fails: list[str] = field(default_factory=list)
    link: str | None = None
    """Its upstream report, if one is known."""
    fixed: bool = False
    """Whether its case no longer fails on this build."""
    baseline: str = ""
    """The id of the second build on which it was settled, if it was."""
    is_regression: bool = False
    """Whether its case passes on that build."""

    @staticmethod
    def from_json(text: str) -> "Finding":
        fields = json.loads(text)
        for name in filter(fields.get, ("identity", "upstream_identity")):
            fields[name] = Identity.from_json(fields[name])
        for row in fields["engines"]:  # Oclgrind was the one simulator before rows said so.
            row.setdefault("simulated", row["target"] == "opencl")
        return Finding(**fields)

    @property
    def is_simulated(self) -> bool:
        """Whether it has failed on a simulated device, and on no real one."""
        failing = [row for row in self.engines if row["status"] in ("wrong", "crash", "hang")]
        return bool(failing) and all(row["simulated"] for row in failing)

    @property
    def location(self) -> Location | None:
        return self.identity.location if self.identity else None

    @property
    def is_bug(self) -> bool:
        return self.kind != "undefined"

    @property
    def private_dir(self) -> str:
        return f"private/{self.id}"

    @property
    def dir(self) -> str:
        """Its folder, relative to the campaign's."""
        return f"findings/{self.id}"


@dataclass(frozen=True)
class Entry:
    """A finding, and how it has fared in its campaign."""

    finding: Finding
    build: str
    hits: int
    seconds: float
    """How long the campaign had run when it was found."""

    @property
    def dir(self) -> str:
        return self.finding.dir


@dataclass(frozen=True)
class PatternCounts:
    """How often a pattern has been met, and how often it then failed."""

    symptom: str
    met: int
    failed: int

    @property
    def precision(self) -> float:
        """The smoothed share of the programs with this pattern that failed."""
        return (self.failed + 1) / (self.met + 2)


@dataclass(frozen=True)
class Cause:
    """What a campaign knows of one bug: its hits, whether to avoid it, and its patterns."""

    hits: int
    steered: bool
    identity: Identity | None = None
    is_regression: bool = False
    patterns: dict[Pattern, PatternCounts] = field(default_factory=dict)


def cause_of(identity: Identity, is_regression: bool, causes: Mapping[str, Cause]) -> str | None:
    """Return the id of the cause that explains a failure. No old bug explains a regression."""
    alike = ((name, c.identity) for name, c in causes.items() if c.is_regression == is_regression)
    return next((name for name, known in alike if known and known.explains(identity)), None)


@dataclass(frozen=True)
class QueuedFailure:
    """A failure that waits to be shrunk."""

    kind: str
    detail: str
    case: str
    """The case, as the text of a case.yaml."""
    old_on: str = ""
    """The id of the baseline on which it fails too, if there is one."""


@dataclass(frozen=True)
class Results:
    """All that a folder holds for one build of TVM."""

    build: str
    name: str
    tally: Counter[str]
    """Sums by name: `programs`, `cpu_seconds`, `verdict:agree`, `op:add` and so on."""
    entries: list[Entry]
    queue: list[QueuedFailure]
    """The failures that wait to be shrunk, without their cases."""

    @staticmethod
    def summed(builds: "list[Results]") -> "Results":
        """Return the results of several builds as one, with each finding in its latest state."""
        tally = sum((results.tally for results in builds), Counter[str]())
        entries: dict[str, Entry] = {}
        for entry in (entry for results in builds for entry in results.entries):
            hits = earlier.hits if (earlier := entries.get(entry.finding.id)) else 0
            entries[entry.finding.id] = replace(entry, hits=entry.hits + hits)
        return Results("", "", tally, [*entries.values()], [s for r in builds for s in r.queue])

    @property
    def waiting(self) -> int:
        return len(self.queue)

    @property
    def expected_errors(self) -> list[ExpectedErrorCount]:
        """The listed errors by which TVM has declined programs, the most often met first."""
        counts = Counter(self.counts("expected")).most_common()
        rows = ((name.split(" | "), count) for name, count in counts)
        return [
            ExpectedErrorCount(tvm=tvm, stage=stage, place=place, reason=reason, count=count)
            for (tvm, stage, place, reason), count in rows
        ]

    def counts(self, prefix: str) -> dict[str, int]:
        """Return the tallies named `prefix:name`, by name."""
        names = (name for name in self.tally if name.startswith(f"{prefix}:"))
        return {name.partition(":")[2]: int(self.tally[name]) for name in names}

    @property
    def notices(self) -> list[str]:
        """Warnings about work that is not among the findings, such as failures still queued."""
        counts = {**self.tally, "waiting": self.waiting}
        return [f"{counts[name]:,.0f} {what}" for name, what in NOTICES.items() if counts.get(name)]
