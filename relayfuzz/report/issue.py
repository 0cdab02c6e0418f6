"""report.md, in the form of upstream's bug template."""

from dataclasses import dataclass
from typing import Any

import jinja2

from relayfuzz.program.dialect import RELAX, RELAY
from relayfuzz.store.records import Finding, Upstream
from relayfuzz.upstream.install import VERSION
from relayfuzz.worker.protocol import Build

TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader(__package__),
    autoescape=jinja2.select_autoescape(["html"]),
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
    undefined=jinja2.StrictUndefined,
)


@dataclass(frozen=True)
class Sequel:
    """A failure that was found on Relay, as it shows on current TVM."""

    finding: Finding
    build: Build
    files: dict[str, bytes]


@dataclass(frozen=True)
class Recheck:
    state: Upstream
    remark: str = ""
    sequel: Sequel | None = None


def issue_text(finding: Finding, build: Build, script: str, recheck: Recheck | None = None) -> str:
    """It leads with current TVM where the failure shows there, and Relay then comes last."""
    lead: dict[str, Any] = {"finding": finding, "build": build, "script": script}
    earlier = None
    if recheck and (sequel := recheck.sequel):
        script = sequel.files["repro_upstream.py"].decode()
        lead, earlier = {"finding": sequel.finding, "build": sequel.build, "script": script}, lead
    return TEMPLATES.get_template("report.md").render(
        **lead,
        earlier=earlier,
        recheck=recheck,
        dialect=RELAX if lead["finding"].engines[0]["executor"] in RELAX.executors else RELAY,
        upstream_version=VERSION,
    )
