"""Makes a finding from a failure that has been shrunk."""

import hashlib
import math
import re
from collections.abc import Mapping
from dataclasses import replace

from relayfuzz.casefile.dump import dump_case
from relayfuzz.execute.worker import Worker
from relayfuzz.judge.verdict import Failure
from relayfuzz.render.repro import DATA_FILE
from relayfuzz.store.records import Finding
from relayfuzz.triage import evidence
from relayfuzz.triage.cause import labels_of
from relayfuzz.triage.diagnosis import Diagnosis, Minimal
from relayfuzz.triage.reduction import Unconfirmed
from relayfuzz.triage.reproducer import Reproducer, still_fails, write_reproducer
from relayfuzz.triage.title import failing_engines, title_of

PARTS = {
    "topi/": "TOPI",
    "include/tvm/topi/": "TOPI",
    "src/target/llvm/": "LLVM code generation",
    "src/tir/": "TIR",
    **dict.fromkeys(["src/tirx/", "src/s_tir/"], "TIR"),
    **dict.fromkeys(["src/arith/", "src/sym/"], "The arithmetic simplifier"),
    "relax/transform/legalize_ops/": "LegalizeOps",
}
"""By the start of a path, the name of the part of TVM that it is in."""


class Unproven(Unconfirmed):
    """The failure shows again in a worker, but the script that was written for it passes."""


def make_finding(
    worker: Worker, minimal: Minimal, found: Diagnosis
) -> tuple[Finding, dict[str, bytes]]:
    """Return the finding, and a reproducer that has failed in a new process. Raises `Unproven`."""
    seen, rate = minimal.seen, minimal.rate
    failure, program = seen.failure, seen.failure.case.program
    title = title_of(failure, culprit_of(failure, found), found.circumstances["fails_when"])
    if not (written := proven_reproducer(worker, failure, rate)):
        raise Unproven(f"its script did not fail in a fresh process: {title}")
    finding = Finding(
        id=identifier(failure.symptom.kind, program.ops, dump_case(failure.case, DATA_FILE)),
        key=found.identity.key,
        identity=found.identity,
        labels=labels_of(failure),
        **found.circumstances,
        baseline=worker.baseline_id,
        is_regression=minimal.is_regression,
        kind=failure.symptom.kind,
        title=title,
        source=program.source,
        ops=program.ops,
        blamed="converter" if found.in_converter else "executor",
        guilty_pass=found.guilty_pass,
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


def proven_reproducer(worker: Worker, failure: Failure, rate: float) -> Reproducer | None:
    """Return a reproducer that has failed in a new process.

    Damaged memory may go unnoticed on one executor, so after a death each is tried in turn.
    """
    died = failure.crash and failure.crash.died
    others = [replace(failure, engines=(engine,)) for engine in failure.engines if died]
    for written in (write_reproducer(worker, alike, rate) for alike in [failure, *others]):
        tries = range(math.ceil(2 / rate))
        if any(still_fails(worker, written, failure.case.run.targets) for _ in tries):
            return written
    return None


def checksum_of(files: Mapping[str, bytes]) -> str:
    return hashlib.sha256(b"".join(files.values())).hexdigest()[:16]


def culprit_of(failure: Failure, found: Diagnosis) -> str:
    """Return the part of TVM that a title names."""
    location, case = found.identity.location, failure.case
    if found.in_converter and case.converter:
        return case.converter
    folder = location.file if location else ""
    part = next((name for prefix, name in PARTS.items() if folder.startswith(prefix)), "")
    return found.guilty_pass or failing_engines(failure) or part or case.run.backend.name


def identifier(kind: str, ops: list[str], case: str) -> str:
    """Return a folder name that says what is inside. It depends on the case, and not on triage."""
    last = re.sub(r"\W+", "_", ops[-1].rpartition(".")[2]).strip("_") if ops else "output"
    return f"{kind}-{last}-{hashlib.sha256(case.encode()).hexdigest()[:6]}"
