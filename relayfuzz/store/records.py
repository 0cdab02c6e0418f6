"""What the store holds. Plain data, so that reading it needs neither NumPy nor TVM."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal, TypedDict

from relayfuzz.program.pattern import Pattern

Upstream = Literal["reproduces", "fixed", "not-expressible"]

SEVERITY = ("wrong-result", "nondeterministic", "crash", "hang", "undefined")
"""The verdicts that are findings, the most severe first."""

FAST_PATH_DIFFERED = "fast_path_differed"

NOTICES = {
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


@dataclass(frozen=True, kw_only=True)
class Finding:
    """One bug, as it is reported. It is stored as JSON, so a field added later needs a default."""

    id: str
    key: str
    """The identity of its cause, which is the same in every campaign."""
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
    patterns: dict[Pattern, PatternCounts] = field(default_factory=dict)


@dataclass(frozen=True)
class QueuedFailure:
    """A failure that waits to be shrunk."""

    kind: str
    detail: str
    case: str
    """The case, as the text of a case.yaml."""


@dataclass(frozen=True)
class Results:
    """All that a folder holds for one build of TVM."""

    build: str
    name: str
    tally: Counter[str]
    """Sums by name: `programs`, `cpu_seconds`, `verdict:agree`, `op:add` and so on."""
    entries: list[Entry]
    queue: list[tuple[str, str]]
    """The kind and detail of each failure that waits to be shrunk."""

    @staticmethod
    def summed(builds: "list[Results]") -> "Results":
        """Return the results of several builds as one."""
        tally = sum((results.tally for results in builds), Counter[str]())
        entries = [entry for results in builds for entry in results.entries]
        return Results("", "", tally, entries, [s for r in builds for s in r.queue])

    @property
    def waiting(self) -> int:
        return len(self.queue)

    @property
    def failures(self) -> list[tuple[str, str]]:
        """The kind and key of each finding and each waiting failure.

        A crash whose signature names its cause has its key before it is shrunk. The other waiting
        failures get a key that no finding has.
        """
        found = [(entry.finding.kind, entry.finding.key) for entry in self.entries]
        return found + [(kind, f"{kind}: {detail}") for kind, detail in self.queue]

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
