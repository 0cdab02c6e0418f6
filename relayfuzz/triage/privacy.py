"""Writes up a failure that needs a user's own values, so that what is filed holds none of them."""

import re
from dataclasses import replace

from relayfuzz.execute.worker import Worker
from relayfuzz.judge.verdict import Failure
from relayfuzz.render.script import Script
from relayfuzz.report.issue import Origin, Recheck, issue_text
from relayfuzz.store.records import Finding
from relayfuzz.triage.reproducer import write_reproducer


def without_values(
    worker: Worker, failure: Failure, finding: Finding, origin: Origin, module: Script
) -> tuple[Finding, dict[str, bytes], dict[str, bytes]]:
    """Return the finding with no value in it, its public files, and the script with its data.

    `module` is a script that reads every tensor from its data file.
    """
    finding = replace(
        finding,
        is_private=True,
        title=without_numbers(finding.title),
        upstream_title=without_numbers(finding.upstream_title),
        error=without_numbers(finding.error),
        engines=[row | {"note": without_numbers(row["note"])} for row in finding.engines],
        differences=[],
        passes=[],
        also_fails=[],
    )
    files = write_reproducer(worker, failure, finding.rate, module).files
    recheck = Recheck(finding.upstream, "see the private report") if finding.upstream else None
    report = issue_text(finding, origin, worker.build, files["repro.py"].decode(), recheck)
    return finding, {"repro.py": files["repro.py"], "report.md": report.encode()}, files


def without_numbers(text: str) -> str:
    """Return the text with long numbers as N, since an error may quote a user's value.

    The digits of a name, and short numbers, stay.
    """
    return re.sub(r"(?<![\w.])\d[\d.]{2,}(?:e[-+]?\d+)?", "N", text)
