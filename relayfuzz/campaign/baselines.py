"""What earlier work knew: baseline campaigns, and a folder's findings on other builds."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import filterfalse
from pathlib import Path

from relayfuzz.campaign.migration import read_identified
from relayfuzz.store.known import Example, Known, KnownBug
from relayfuzz.store.reading import read_code
from relayfuzz.store.records import Entry, Finding, Results
from relayfuzz.store.writing import Store


def latest_entries(folder: Path) -> list[Entry]:
    """Return each of a campaign's findings as it stands on the last build that lists it."""
    return Results.summed(read_identified(folder)).entries


def latest_findings(folder: Path) -> list[Finding]:
    return [entry.finding for entry in latest_entries(folder)]


def known_from(campaigns: Sequence[Path] | None) -> Known:
    """Return the bugs that these campaigns have, or with none, those that ship with relayfuzz."""
    if not campaigns:
        return Known.shipped()
    bugs = [
        KnownBug(e.finding.id, identity, example=Example.of(e, folder / e.dir / "case.yaml"))
        for folder in campaigns
        for e in latest_entries(folder)
        if (identity := e.finding.identity) and not e.finding.fixed
    ]
    code = {library: marks for folder in campaigns for library, marks in read_code(folder).items()}
    return Known(bugs, is_baseline=True, code=code)


def carry_over(store: Store, backend: str, baseline: str) -> None:
    """List the folder's earlier findings under the store's build, each to be replayed on it.

    Until then a finding stands as it did. `baseline` is the id of the second build, if any.
    """

    def has_case(finding: Finding) -> bool:
        return (store.folder / finding.dir / "case.yaml").exists()

    listed = {finding.id for finding in store.findings()}
    earlier = latest_findings(store.folder)
    with store.transaction():
        for finding in earlier:
            assert finding.identity
            store.complete(finding.id, finding.identity)
            is_elsewhere = finding.id not in listed and finding.identity.backend == backend
            if is_elsewhere and has_case(finding):
                store.update(replace(finding, baseline="", is_regression=False), needs_replay=True)
        store.use_baseline(baseline)
        for finding in filterfalse(has_case, store.findings("needs_replay")):
            store.update(replace(finding, baseline=baseline))  # If it is met, it is written again.
