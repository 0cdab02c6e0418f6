"""Tells new findings from known ones."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

from relayfuzz.store.reading import read_campaign
from relayfuzz.store.records import SEVERITY, Entry


@dataclass(frozen=True)
class Known:
    """The bugs that are already known: a baseline campaign's, or those shipped with relayfuzz."""

    keys: frozenset[str]
    """The keys of the known causes."""
    links: dict[str, str | None]
    """By key, the upstream report of each bug that ships with relayfuzz, where it has one."""
    is_baseline: bool
    """Whether the keys come from campaigns given with --known."""

    @staticmethod
    def of(campaigns: Sequence[Path] = ()) -> "Known":
        """Return what these campaigns found, or with none, the bugs that ship with relayfuzz.

        A shipped bug that a baseline lacks has been fixed there, so it is new if it comes back.
        """
        shipped = json.loads(files(__package__).joinpath("known_bugs.json").read_text())
        links = {bug["key"]: bug["link"] for bug in shipped}
        found = (e for folder in campaigns for r in read_campaign(folder) for e in r.entries)
        keys = frozenset((entry.finding.key for entry in found) if campaigns else links)
        return Known(keys, links, bool(campaigns))

    def is_new(self, entry: Entry) -> bool:
        return entry.finding.key not in self.keys

    def counts(self, kind: str, key: str) -> bool:
        """Return whether a failure gives exit status 1. With a baseline, only a new bug does."""
        return not self.is_baseline or (key not in self.keys and kind != "undefined")

    def in_order(self, entries: Iterable[Entry]) -> list[Entry]:
        """Return the entries sorted: new first, then by severity, and undefined behaviour last."""

        def rank(entry: Entry) -> tuple[bool, bool, int, str]:
            kind = entry.finding.kind
            return (
                kind == "undefined",
                not self.is_new(entry),
                SEVERITY.index(kind),
                entry.finding.title,
            )

        return sorted(entries, key=rank)
