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
    """Of the programs that met it."""


def expected_error_name(tvm: str, stage: str, place: str, reason: str) -> str:
    """Return the name under which an expected error is counted."""
    return " | ".join([tvm, stage, place, reason])


class GraphNode(TypedDict):
    name: str
    op: str
    """Or `input`, or `constant`."""
    args: list[str]
    attrs: list[str]
    type: str


@dataclass(frozen=True, kw_only=True)
class Finding:
    """Stored as JSON. A field that is added later needs a default."""

    id: str
    key: str
    """Its cause: the same in every campaign."""
    kind: str
    title: str
    source: str
    ops: list[str]
    blamed: Literal["converter", "executor"]
    guilty_pass: str | None
    rate: float
    """The share of runs in which it shows."""
    steered: bool
    """Whether the generator should steer away from it. It need not, if it hides nothing."""
    engines: list[EngineRow]
    differences: list[list[str]]
    """A table with a header row, or nothing for a crash."""
    error: str
    graph: list[GraphNode]
    upstream: Upstream | None = None
    upstream_title: str = ""
    """Of the same failure on current TVM, where it was found on Relay and reproduces."""
    model_file: str = ""
    """The part of a user's model that its folder holds in place of case.yaml. It has no graph."""
    script_checksum: str = ""
    """Of repro.py and the files that it reads. It tells apart two cases that have one key."""
    is_private: bool = False
    """It needs a user's own values. They are in `private_dir`, and in nothing that gets filed."""

    @property
    def private_dir(self) -> str:
        return f"private/{self.id}"

    @property
    def dir(self) -> str:
        """Within its campaign's folder."""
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
        return (self.failed + 1) / (self.met + 2)


@dataclass(frozen=True)
class Cause:
    hits: int
    steered: bool
    patterns: dict[Pattern, PatternCounts] = field(default_factory=dict)


@dataclass(frozen=True)
class QueuedFailure:
    """A failure that waits to be shrunk."""

    kind: str
    detail: str
    case: str
    """As case.yaml."""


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
        names = (name for name in self.tally if name.startswith(f"{prefix}:"))
        return {name.partition(":")[2]: int(self.tally[name]) for name in names}

    @property
    def notices(self) -> list[str]:
        """Work that is not among the findings, and that a reader should know of."""
        counts = {**self.tally, "waiting": self.waiting}
        return [f"{counts[name]:,.0f} {what}" for name, what in NOTICES.items() if counts.get(name)]
