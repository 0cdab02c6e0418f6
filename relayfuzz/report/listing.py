"""Works out how each finding stands, for the page's figures and its list."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from relayfuzz.store.identity import Identity
from relayfuzz.store.known import Known, KnownBug, shipped_link
from relayfuzz.store.records import Entry, Finding, Results

GROUPS = {
    "bug": "bugs",
    "new": "new",
    "known": "known",
    "fileable": "can be filed upstream",
    "fixed": "fixed",
    "no-bug": "undefined behaviour",
}
"""By name, the words for each group of findings that has a figure and a filter."""

IN_SHIPPED_LIST = "is in the list of bugs that ships with relayfuzz"
IN_CAMPAIGN = "was found by a campaign given with --known"
ON_BASELINE = "fails on the --baseline build too"


@dataclass(frozen=True)
class Row:
    """A finding as one build lists it."""

    entry: Entry
    anchor: str
    """Its element's id. Only the latest build that lists a finding uses the finding's own id."""
    status: str
    link: str | None
    why_known: str
    """A clause that follows "it". It is empty unless the status is `known`."""

    @property
    def groups(self) -> list[str]:
        """The names of the `GROUPS` that it is in."""
        if self.status not in ("new", "known"):
            return [self.status.replace(" ", "-")]
        is_fileable = self.entry.finding.upstream == "reproduces" and not self.link
        return ["bug", self.status, *(["fileable"] if is_fileable else [])]

    @property
    def words(self) -> str:
        """The text that a search covers, apart from the error, which the page holds already."""
        finding = self.entry.finding
        parts = [
            *(finding.title, finding.id, finding.key, finding.blamed, finding.guilty_pass),
            *(*finding.ops, *finding.labels, finding.location),
            *(engine["note"] for engine in finding.engines),
        ]
        return " ".join(dict.fromkeys(str(part) for part in parts if part))


@dataclass(frozen=True)
class Listing:
    """One build's part of the page."""

    results: Results
    rows: list[Row]
    known_means: str
    """A clause that follows "the bug", and says what makes one known here."""

    @property
    def counts(self) -> Counter[str]:
        """How many findings each of the `GROUPS` has."""
        return Counter(group for row in self.rows for group in row.groups)

    @property
    def labels(self) -> list[str]:
        return sorted({label for row in self.rows for label in row.entry.finding.labels})

    @property
    def anchors(self) -> dict[str, str]:
        return {row.entry.finding.id: row.anchor for row in self.rows}


@dataclass(frozen=True)
class CachedKnown(Known):
    """Known bugs that are searched once for a finding, however many builds list it."""

    matched: dict[Identity | None, KnownBug | None] = field(default_factory=dict)
    links: dict[tuple[Identity | None, ...], str | None] = field(default_factory=dict)

    def match(self, finding: Finding) -> KnownBug | None:
        if finding.identity not in self.matched:
            self.matched[finding.identity] = super().match(finding)
        return self.matched[finding.identity]

    def link(self, finding: Finding) -> str | None:
        """Return the finding's upstream report, if it has one."""
        if finding.link:
            return finding.link
        if (identities := (finding.identity, finding.upstream_identity)) not in self.links:
            self.links[identities] = shipped_link(finding)
        return self.links[identities]


def listings_of(builds: Sequence[Results], known: Known) -> list[Listing]:
    """Return a listing for each build, the latest first."""
    cached = CachedKnown(known.bugs, known.is_baseline)
    latest = {entry.finding.id: results.build for results in builds for entry in results.entries}

    def row_of(entry: Entry) -> Row:
        finding, status = entry.finding, cached.status(entry.finding)
        anchor = finding.id if latest[finding.id] == entry.build else f"{finding.id}@{entry.build}"
        reason = why_known(finding, known) if status == "known" else ""
        return Row(entry, anchor, status, cached.link(finding), reason)

    def listing_of(results: Results) -> Listing:
        rows = list(map(row_of, cached.in_order(results.entries)))
        return Listing(results, rows, known_means(rows, known))

    return list(map(listing_of, reversed(builds)))


def why_known(finding: Finding, known: Known) -> str:
    """Return the clause that says why a known finding is known."""
    if finding.baseline and not finding.is_regression:
        return ON_BASELINE
    return IN_CAMPAIGN if known.is_baseline else IN_SHIPPED_LIST


def known_means(rows: Sequence[Row], known: Known) -> str:
    """Return a clause with each test by which these bugs were told apart as new or known.

    The shipped list has no say on a finding that a second build has settled.
    """
    settled = [bool(row.entry.finding.baseline) for row in rows if "bug" in row.groups]
    applies = {
        ON_BASELINE: any(settled),
        IN_CAMPAIGN: known.is_baseline,
        IN_SHIPPED_LIST: not known.is_baseline and not (settled and all(settled)),
    }
    return ", or ".join(clause for clause, holds in applies.items() if holds)
