"""Tells new findings from known ones."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from relayfuzz.store.identity import Identity
from relayfuzz.store.records import SEVERITY, Circumstances, Entry, Finding, QueuedFailure


@dataclass(frozen=True)
class Example:
    """A known bug's minimal case, with what triage found out about it and on which build."""

    case: str
    """The text of its case.yaml."""
    kind: str
    ops: list[str]
    build: str
    guilty_pass: str | None
    in_converter: bool
    circumstances: Circumstances

    @staticmethod
    def of(entry: Entry, case_file: Path) -> "Example | None":
        """Return a finding's example, if its case is one file that fails on every run."""
        found = entry.finding
        if found.rate < 1 or not found.is_bug or not case_file.exists():
            return None
        if case_file.with_name("data.npz").exists():
            return None
        circumstances = Circumstances(
            fails_when=found.fails_when, passes=found.passes, also_fails=found.also_fails
        )
        return Example(
            case_file.read_text(encoding="utf-8", errors="replace"),
            found.kind,
            found.ops,
            entry.build,
            found.guilty_pass,
            found.blamed == "converter",
            circumstances,
        )


@dataclass(frozen=True)
class KnownBug:
    """A bug that ships with relayfuzz, or that a baseline campaign found."""

    id: str
    identity: Identity
    link: str | None = None
    example: Example | None = None

    @staticmethod
    def from_json(fields: dict[str, Any]) -> "KnownBug":
        example = fields["example"] and Example(**fields["example"])
        return KnownBug(
            fields["id"], Identity.from_json(fields["identity"]), fields["link"], example
        )


@cache
def shipped_bugs() -> list[KnownBug]:
    """Return the published bugs. One that shows on both TVMs has an entry for each."""
    listed = json.loads(files(__package__).joinpath("known_bugs.json").read_text())
    return list(map(KnownBug.from_json, listed))


def matches(finding: Finding, bugs: Sequence[KnownBug]) -> list[KnownBug]:
    """Return the bugs that explain the finding, first those that have its very traits and keys."""
    if not (identity := finding.identity):
        return []
    alike = (bug for bug in bugs if bug.identity.explains(identity))
    return sorted(
        alike,
        key=lambda b: (b.identity.keys != identity.keys, b.identity.traits != identity.traits),
    )


def shipped_link(finding: Finding) -> str | None:
    """Return the upstream report of the published bug that explains the finding, on either TVM."""
    if finding.is_regression:
        return None
    identities = list(filter(None, [finding.identity, finding.upstream_identity]))
    reported = (bug for bug in shipped_bugs() if bug.link)
    links = (bug.link for bug in reported if any(map(bug.identity.explains, identities)))
    return finding.link or next(links, None)


@dataclass(frozen=True)
class Known:
    """The bugs that are already known: a baseline campaign's, or those shipped with relayfuzz."""

    bugs: Sequence[KnownBug]
    is_baseline: bool = False
    """Whether they come from campaigns given with --known.

    A shipped bug that a baseline lacks has been fixed there, so it is new if it comes back.
    """
    code: Mapping[str, frozenset[int]] = field(default_factory=dict)
    """The fingerprints of the Python that those campaigns ran, by the checksum of its library."""

    @staticmethod
    def shipped() -> "Known":
        return Known(shipped_bugs())

    def explains(self, identity: Identity) -> bool:
        return any(bug.identity.explains(identity) for bug in self.bugs)

    def match(self, finding: Finding) -> KnownBug | None:
        return next(iter(matches(finding, self.bugs)), None)

    def is_new(self, finding: Finding) -> bool:
        """Return whether the finding is news. A second build that has settled it decides that."""
        if finding.baseline:
            return finding.is_regression and not (self.is_baseline and self.match(finding))
        return not self.match(finding)

    def status(self, finding: Finding) -> str:
        """Return `new`, `known`, `fixed` or `no bug`."""
        if not finding.is_bug:
            return "no bug"
        return "fixed" if finding.fixed else "new" if self.is_new(finding) else "known"

    def counts(self, finding: Finding) -> bool:
        """Return whether a finding gives exit status 1. With a baseline, only a new bug does."""
        if self.is_baseline or finding.baseline:
            return self.status(finding) == "new"
        return not finding.fixed

    def counts_waiting(self, failure: QueuedFailure) -> bool:
        """Return whether a failure that waits to be shrunk gives exit status 1."""
        if failure.old_on or not self.is_baseline:
            return not failure.old_on
        signature = f"{failure.kind}: {failure.detail}"
        is_old = any(bug.identity.signature == signature for bug in self.bugs)
        return not is_old and failure.kind != "undefined"

    def in_order(self, entries: Iterable[Entry]) -> list[Entry]:
        """Return the entries sorted by status, and then by severity."""

        def rank(entry: Entry) -> tuple[int, int, str]:
            finding = entry.finding
            return STATUSES.index(self.status(finding)), SEVERITY.index(finding.kind), finding.title

        return sorted(entries, key=rank)


STATUSES = ("new", "known", "fixed", "no bug")
