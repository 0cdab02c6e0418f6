"""report.md, in the form of upstream's bug template."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import jinja2

from relayfuzz.program.backend import Backend, backend_with, current_backend
from relayfuzz.program.case import Case
from relayfuzz.store.records import EngineRow, Finding, Upstream
from relayfuzz.worker.protocol import Build

TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader(__package__),
    autoescape=jinja2.select_autoescape(["html"]),
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
    undefined=jinja2.StrictUndefined,
)


def distinct_columns(table: list[list[str]]) -> list[tuple[str, ...]]:
    """Return a table of differences with one column, `actual`, if every engine gives the same."""
    if len({column[1:] for column in list(zip(*table, strict=True))[2:]}) > 1:
        return list(map(tuple, table))
    return [("element", "expected", "actual"), *(tuple(row[:3]) for row in table[1:])]


def by_result(engines: list[EngineRow]) -> dict[str, list[str]]:
    """Return the executors, grouped by the words for where they ran and how they fared."""
    groups: dict[str, list[str]] = {}
    for row in engines:
        status, note = row["status"], "" if row["status"] == "crash" else row["note"]
        result = note if note.startswith(status) else f"{status} ({note})" if note else status
        target = "simulated " * row["simulated"] + row["target"]
        words = f"on {target} at opt level {row['opt_level']}: {result}"
        groups.setdefault(words, []).append(row["executor"])
    return groups


TEMPLATES.filters.update(distinct_columns=distinct_columns, by_result=by_result)


@dataclass(frozen=True)
class UpstreamFinding:
    """A failure that was found on Relay, as it shows on current TVM."""

    finding: Finding
    build: Build
    files: dict[str, bytes]


@dataclass(frozen=True)
class Recheck:
    """How a failure fared when it was tried on current TVM."""

    state: Upstream
    remark: str = ""
    upstream_finding: UpstreamFinding | None = None


@dataclass(frozen=True)
class Origin:
    """How a finding's program reached TVM, in the words of its report."""

    reference: str
    """What a right result is, to follow "Every executor gives"."""
    label: str
    converters: Callable[[Backend], str | None]

    @staticmethod
    def of(case: Case) -> "Origin":
        frontend = case.program.frontend
        reference = frontend.reference_for(case.program)
        return Origin(reference, frontend.label, lambda b: case.on_backend(b).converter)


def issue_text(
    finding: Finding, origin: Origin, build: Build, script: str, recheck: Recheck | None = None
) -> str:
    """Return report.md. It leads with current TVM where the failure shows there too."""
    lead: dict[str, Any] = {"finding": finding, "build": build, "script": script}
    earlier = None
    if recheck and (upstream_finding := recheck.upstream_finding):
        script = upstream_finding.files["repro_upstream.py"].decode()
        lead, earlier = (
            {
                "finding": upstream_finding.finding,
                "build": upstream_finding.build,
                "script": script,
            },
            lead,
        )
    backend = backend_with(lead["finding"].engines[0]["executor"])
    return TEMPLATES.get_template("report.md").render(
        **lead,
        earlier=earlier,
        recheck=recheck,
        origin=origin,
        link=finding.link,
        converter=origin.converters(backend),
        upstream_version=current_backend().versions,
    )
