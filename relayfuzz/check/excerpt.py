"""A finding whose operators have no records: the layers that show it, in the model's own format."""

from dataclasses import asdict
from pathlib import Path

from relayfuzz.campaign.haul import Haul
from relayfuzz.check.conversion import CONVERSIONS, attached_script
from relayfuzz.check.survey import Deviation, Survey
from relayfuzz.execute.worker import Worker
from relayfuzz.judge.verdict import Failure, Judgement
from relayfuzz.report.issue import issue_text
from relayfuzz.store.records import Finding
from relayfuzz.store.writing import open_store
from relayfuzz.triage import evidence, title
from relayfuzz.triage.finding import identifier
from relayfuzz.triage.proof import Proof, holds, proof_of
from relayfuzz.triage.reduction import Unconfirmed


def file_excerpt(
    worker: Worker, deviation: Deviation, seen: Survey, ops: list[str], folder: Path
) -> Finding:
    """`seen` is its survey on every engine. Raises `Unconfirmed`."""
    failure, model = deviation.failure, deviation.model
    conversion = CONVERSIONS[model.format]
    is_on_all = failure.in_script or all(r.status == "wrong" for r in seen.results.values())
    converter = conversion.converter if is_on_all else None
    heading = title_of(failure, ops, converter)
    proof = proof_of(worker, failure, heading, 1.0, attached_script(model))
    files = proof.files | {conversion.file: Path(model.path).read_bytes()}
    if not holds(worker, Proof(files, proof.sign), deviation.run.targets):
        raise Unconfirmed(f"its script did not fail in a fresh process: {heading}")
    key = f"{conversion.source}: {failure.symptom.label} in {' '.join(ops)}"
    finding = Finding(
        id=identifier(failure.symptom.kind, ops, f"{worker.build.id} {key}"),
        key=key,
        kind=failure.symptom.kind,
        title=heading,
        source=conversion.source,
        ops=ops,
        blamed="converter" if converter else "executor",
        guilty_pass=None,
        rate=1.0,
        steered=False,
        engines=evidence.engine_rows(Judgement(failure.symptom.kind, seen.results, [], [])),
        differences=evidence.differences(failure),
        error=failure.crash.details if failure.crash else "",
        graph=[],
        model_file=conversion.file,
    )
    files["report.md"] = issue_text(finding, worker.build, files["repro.py"].decode()).encode()
    with open_store(folder) as store:
        store.use_build(worker.build.id, worker.build.name, asdict(worker.build))
        with store.transaction():
            Haul(hits=[key], findings=[(finding, files)]).record(store)
    return finding


def title_of(failure: Failure, ops: list[str], converter: str | None) -> str:
    who = converter or title.engines(failure)
    where = f"a model of {len(ops)} operators" if ops[4:] else " after ".join(reversed(ops))
    heading = f"{who}: {title.what(failure)} in {where or 'a model'}"
    return f"{heading}: {title.gist(failure.crash.message)}" if failure.crash else heading
