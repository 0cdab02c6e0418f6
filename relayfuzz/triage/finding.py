"""Makes a finding from a failure that has been shrunk."""

import hashlib
import math
import re
from collections.abc import Mapping

from relayfuzz.execute.worker import Worker
from relayfuzz.store.records import Finding
from relayfuzz.triage import evidence, reproducer
from relayfuzz.triage.diagnosis import Diagnosis
from relayfuzz.triage.reduction import Unconfirmed
from relayfuzz.triage.title import title_of


class Unproven(Unconfirmed):
    """The failure shows again in a worker, but the script that was written for it passes."""


def make_finding(worker: Worker, found: Diagnosis) -> tuple[Finding, dict[str, bytes]]:
    """Return the finding, and a reproducer that has failed in a new process. Raises `Unproven`."""
    seen, key, guilty, rate = found.seen, found.key, found.guilty_pass, found.rate
    failure, program, converter = seen.failure, seen.failure.case.program, found.in_converter
    title = title_of(failure, converter)
    written = reproducer.write_reproducer(worker, failure, title, rate)
    targets = failure.case.run.targets
    if not any(
        reproducer.still_fails(worker, written, targets) for _ in range(math.ceil(2 / rate))
    ):
        raise Unproven(f"its script did not fail in a fresh process: {title}")
    finding = Finding(
        id=identifier(failure.symptom.kind, program.ops, f"{worker.build.library_checksum} {key}"),
        key=key,
        kind=failure.symptom.kind,
        title=title,
        source=program.source,
        ops=program.ops,
        blamed="converter" if converter else "executor",
        guilty_pass=guilty,
        rate=rate,
        steered=failure.symptom.kind != "undefined"
        and not (failure.crash and failure.crash.has_workaround),
        engines=evidence.engine_rows(seen.judgement),
        differences=evidence.differences(failure),
        error=failure.crash.details if failure.crash else "",
        graph=list(evidence.graph_of(program)),
        script_checksum=checksum_of(written.files),
    )
    return finding, written.files


def checksum_of(files: Mapping[str, bytes]) -> str:
    return hashlib.sha256(b"".join(files.values())).hexdigest()[:16]


def identifier(kind: str, ops: list[str], cause: str) -> str:
    """Return a folder name that says what is inside, and is the same each time for one cause."""
    last = re.sub(r"\W+", "_", ops[-1].rpartition(".")[2]).strip("_") if ops else "output"
    return f"{kind}-{last}-{hashlib.sha256(cause.encode()).hexdigest()[:6]}"
