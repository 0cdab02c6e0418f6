"""Files a finding whose operators have no records, as a subgraph in the model's own format."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from relayfuzz.campaign.filing import store_finding
from relayfuzz.check.comparison import Mismatch, compare_once
from relayfuzz.check.conversion import CONVERSIONS, attached_script
from relayfuzz.check.inconclusive import why_inconclusive
from relayfuzz.check.localising import reproduce_in_model
from relayfuzz.check.workspace import Workspace
from relayfuzz.judge.verdict import Failure, Judgement
from relayfuzz.program.case import Run
from relayfuzz.report.issue import issue_text
from relayfuzz.shrink.anonymise import Anonymiser
from relayfuzz.store.identity import Identity
from relayfuzz.store.records import Finding
from relayfuzz.triage import evidence, title
from relayfuzz.triage.finding import Unproven, checksum_of, identifier
from relayfuzz.triage.privacy import without_values
from relayfuzz.triage.reproducer import Reproducer, still_fails, write_reproducer
from relayfuzz.worker.check.messages import Model, Refusal, Tensors


def file_subgraph(
    workspace: Workspace, mismatch: Mismatch, run: Run, folder: Path, anonymiser: Anonymiser | None
) -> Finding:
    """Run the mismatch's model on every engine of `run`, file it, and return the finding.

    If the mismatch needs the user's own values, the model goes to the private folder. Raise
    `Unproven` if the finding's script does not fail in a fresh process.
    """
    worker, public = workspace.worker, anonymise(workspace, mismatch, anonymiser)
    model = (mismatch := public or mismatch).model
    seen = compare_once(workspace, [model], summary := workspace.models.summary(model), run)
    failure = (seen.showing(mismatch.failure.symptom) or mismatch).failure
    ops, conversion = [layer.label for layer in summary.layers], CONVERSIONS[model.format]
    is_on_all = failure.in_script or all(r.status == "wrong" for r in seen.results.values())
    converter = conversion.converter if is_on_all else None
    heading = title_of(failure, ops, converter)
    reproducer = write_reproducer(worker, failure, 1.0, attached_script(model))
    files = reproducer.files | {conversion.file: Path(model.path).read_bytes()}
    if not still_fails(
        worker, Reproducer(files, reproducer.expected_message), mismatch.run.targets
    ):
        raise Unproven(f"its script did not fail in a fresh process: {heading}")
    key = f"{conversion.source}: {failure.symptom.label} in {' '.join(ops)}"
    finding = Finding(
        id=identifier(failure.symptom.kind, ops, key),
        key=key,
        identity=Identity(run.backend.name, (key,)),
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
        script_checksum=checksum_of(files),
    )
    files["report.md"] = issue_text(
        finding, conversion.origin, worker.build, files["repro.py"].decode()
    ).encode()
    if public:
        return store_finding(worker, folder, finding, files)
    module = attached_script(model, holds_values=False)
    finding, public_files, private = without_values(
        worker, failure, finding, conversion.origin, module
    )
    return store_finding(worker, folder, finding, public_files, files | private)


def anonymise(
    workspace: Workspace, mismatch: Mismatch, anonymiser: Anonymiser | None
) -> Mismatch | None:
    """Return the mismatch in a copy of the model without the user's values and paths, or None."""
    best = reproduce_with_data(workspace, mismatch, {})
    while best and anonymiser and (own := private_tensors(workspace, best.model, anonymiser)):
        attempts = (
            reproduce_with_data(workspace, best, data) for data in anonymiser.replacements(own)
        )
        best = next(filter(None, attempts), None)
    return best


def private_tensors(workspace: Workspace, model: Model, anonymiser: Anonymiser) -> Tensors:
    """Return the model's constants and inputs that still hold the user's values."""
    tensors: Tensors = workspace.models.constants(model) | model.inputs
    return {name: x for name, x in tensors.items() if not anonymiser.is_public(x)}


def reproduce_with_data(workspace: Workspace, mismatch: Mismatch, data: Tensors) -> Mismatch | None:
    """Save the model again with these inputs and constants, and return its mismatch.

    The result is None unless it has the same symptom as before, is clear and is conclusive.
    """
    inputs = {name: data.get(name, x) for name, x in mismatch.model.inputs.items()}
    constants = {name: x for name, x in data.items() if name not in inputs}
    with suppress(Refusal):
        model = replace(mismatch.model, inputs=inputs)
        model = workspace.models.rewritten(model, constants, str(workspace.new_path()))
        summary, symptom = workspace.models.summary(model), mismatch.failure.symptom
        shown = reproduce_in_model(workspace, model, summary, mismatch)
        is_alike = shown and shown.failure.symptom.steady == symptom.steady
        if shown and is_alike and shown.is_clear and not why_inconclusive(shown, summary):
            return shown
    return None


def title_of(failure: Failure, ops: list[str], converter: str | None) -> str:
    """Return a finding's title. It names the converter if one is given, and else the engines."""
    culprit = converter or title.failing_engines(failure) or failure.case.run.backend.name
    where = f"a model of {len(ops)} operators" if ops[4:] else " after ".join(reversed(ops))
    heading = f"{culprit}: {title.what(failure)} in {where or 'a model'}"
    return f"{heading}: {title.gist(failure.crash.message)}" if failure.crash else heading
