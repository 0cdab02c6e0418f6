"""Files a failure that only a model's own file shows. It is not shrunk, and has no case.yaml."""

from dataclasses import replace
from pathlib import Path

from relayfuzz.campaign.filing import store_finding
from relayfuzz.execute.worker import Worker
from relayfuzz.judge.verdict import Failure
from relayfuzz.operators.opaque import OPAQUE
from relayfuzz.render.script import module_script
from relayfuzz.report.issue import Origin, issue_text
from relayfuzz.store.identity import Identity
from relayfuzz.store.records import Finding
from relayfuzz.triage.cause import key_of, signature_of
from relayfuzz.triage.diagnosis import Diagnosis, Minimal
from relayfuzz.triage.finding import make_finding
from relayfuzz.triage.privacy import without_values
from relayfuzz.triage.reduction import reproduce
from relayfuzz.triage.title import is_conversion


def file_with_model(worker: Worker, failure: Failure, folder: Path, *, is_public: bool) -> Finding:
    """Return the finding that the failure has in the folder. Raises `Unconfirmed`.

    Unless the model and its inputs are public, they go to the private folder.
    """
    seen = reproduce(worker, failure.case, failure.symptom)
    failure, case = seen.failure, seen.failure.case
    assert case.file
    identity = Identity(case.run.backend.name, (key_of(failure),), signature_of(failure))
    is_on_all = is_conversion(failure) or not seen.judgement.engines("ok")
    found = Diagnosis(identity, in_converter=bool(case.converter) and is_on_all)
    finding, files = make_finding(worker, Minimal(seen), found)
    finding = replace(
        finding,
        title=finding.title.replace(OPAQUE, ""),
        ops=[op.removeprefix(OPAQUE) for op in finding.ops],
        graph=[],
        model_file=case.file.name,
    )
    origin = Origin.of(case)
    files["report.md"] = issue_text(
        finding, origin, worker.build, files["repro.py"].decode()
    ).encode()
    if is_public:
        return store_finding(worker, folder, finding, files)
    module = module_script(case, holds_values=False)
    finding, public, private = without_values(worker, failure, finding, origin, module)
    return store_finding(worker, folder, finding, public, files | private)
