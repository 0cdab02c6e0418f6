"""The command that files a finding. The user runs it: relayfuzz never sends anything."""

import shlex
from pathlib import Path

from relayfuzz.store.known import shipped_link
from relayfuzz.store.records import Finding

TEMPLATE_LABELS = "needs-triage,type: bug"
"""The labels that upstream's bug template sets."""


def filing_command(finding: Finding, campaign: Path) -> str | None:
    """Return the `gh` command that files the finding, unless it is no bug, fixed or reported.

    It names apache/tvm only for a bug that shows on current TVM, as upstream takes no other.
    """
    if not finding.is_bug or finding.fixed or shipped_link(finding):
        return None
    repository = "apache/tvm" if finding.upstream == "reproduces" else "YOUR/FORK"
    title = f"[Bug] {finding.upstream_title or finding.title}"
    body = campaign / finding.dir / "report.md"
    options = ["--repo", repository, "--title", title, "--label", TEMPLATE_LABELS]
    return shlex.join(["gh", "issue", "create", *options, "--body-file", str(body)])
