"""The command that files a finding. The user runs it: relayfuzz never sends anything."""

import shlex
from pathlib import Path

from relayfuzz.store.records import Finding


def filing_command(finding: Finding, campaign: Path) -> str | None:
    """Return the `gh` command that files the finding, or None if it is no bug.

    It names apache/tvm only for a bug that shows on current TVM, as upstream takes no other.
    """
    if finding.kind == "undefined":
        return None
    repository = "apache/tvm" if finding.upstream == "reproduces" else "YOUR/FORK"
    title = f"[Bug] {finding.upstream_title or finding.title}"
    body = campaign / finding.dir / "report.md"
    options = ["--repo", repository, "--title", title, "--body-file", str(body)]
    return shlex.join(["gh", "issue", "create", *options])
