"""A finding whose operators have no records: the layers that show it, in the model's own format."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from relayfuzz.campaign.filing import stored
from relayfuzz.check.conversion import CONVERSIONS, attached_script
from relayfuzz.check.desk import Desk
from relayfuzz.check.doubts import doubt_about
from relayfuzz.check.localising import shown_in
from relayfuzz.check.survey import Deviation, survey_plainly
from relayfuzz.judge.verdict import Failure, Judgement
from relayfuzz.program.case import Run
from relayfuzz.report.issue import issue_text
from relayfuzz.shrink.anonymise import Anonymiser
from relayfuzz.store.records import Finding
from relayfuzz.triage import evidence, title
from relayfuzz.triage.finding import Unproven, checksum_of, identifier
from relayfuzz.triage.privacy import without_values
from relayfuzz.triage.proof import Proof, holds, proof_of
from relayfuzz.worker.check.messages import Model, Refusal, Tensors


def file_excerpt(
    desk: Desk, deviation: Deviation, run: Run, folder: Path, anonymiser: Anonymiser | None
) -> Finding:
    """File the deviation as it shows on every engine of `run`. Raises `Unproven`."""
    worker, public = desk.worker, anonymised(desk, deviation, anonymiser)
    model = (deviation := public or deviation).model
    seen = survey_plainly(desk, [model], outline := desk.models.outline(model), run)
    failure = (seen.showing(deviation.failure.symptom) or deviation).failure
    ops, conversion = [layer.label for layer in outline.layers], CONVERSIONS[model.format]
    is_on_all = failure.in_script or all(r.status == "wrong" for r in seen.results.values())
    converter = conversion.converter if is_on_all else None
    heading = title_of(failure, ops, converter)
    proof = proof_of(worker, failure, heading, 1.0, attached_script(model))
    files = proof.files | {conversion.file: Path(model.path).read_bytes()}
    if not holds(worker, Proof(files, proof.sign), deviation.run.targets):
        raise Unproven(f"its script did not fail in a fresh process: {heading}")
    key = f"{conversion.source}: {failure.symptom.label} in {' '.join(ops)}"
    finding = Finding(
        id=identifier(failure.symptom.kind, ops, f"{worker.build.library_checksum} {key}"),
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
        script_checksum=checksum_of(files),
    )
    files["report.md"] = issue_text(
        finding, conversion.origin, worker.build, files["repro.py"].decode()
    ).encode()
    if public:
        return stored(worker, folder, finding, files)
    module = attached_script(model, holds_values=False)
    finding, bare, private = without_values(worker, failure, finding, conversion.origin, module)
    return stored(worker, folder, finding, bare, files | private)


def anonymised(desk: Desk, deviation: Deviation, anonymiser: Anonymiser | None) -> Deviation | None:
    """Return the deviation in a model with no value or path of the user's, if it shows in one."""
    best = with_data(desk, deviation, {})
    while best and anonymiser and (own := own_tensors(desk, best.model, anonymiser)):
        attempts = (with_data(desk, best, data) for data in anonymiser.replacements(own))
        best = next(filter(None, attempts), None)
    return best


def own_tensors(desk: Desk, model: Model, anonymiser: Anonymiser) -> Tensors:
    tensors: Tensors = desk.models.constants(model) | model.inputs
    return {name: x for name, x in tensors.items() if not anonymiser.is_public(x)}


def with_data(desk: Desk, deviation: Deviation, data: Tensors) -> Deviation | None:
    """Save its model afresh with these inputs and constants, and see if it deviates as before."""
    inputs = {name: data.get(name, x) for name, x in deviation.model.inputs.items()}
    constants = {name: x for name, x in data.items() if name not in inputs}
    with suppress(Refusal):
        model = replace(deviation.model, inputs=inputs)
        model = desk.models.rewritten(model, constants, str(desk.new_path()))
        outline, symptom = desk.models.outline(model), deviation.failure.symptom
        shown = shown_in(desk, model, outline, deviation)
        is_alike = shown and shown.failure.symptom.steady == symptom.steady
        if shown and is_alike and shown.gross and not doubt_about(shown, outline):
            return shown
    return None


def title_of(failure: Failure, ops: list[str], converter: str | None) -> str:
    who = converter or title.engines(failure)
    where = f"a model of {len(ops)} operators" if ops[4:] else " after ".join(reversed(ops))
    heading = f"{who}: {title.what(failure)} in {where or 'a model'}"
    return f"{heading}: {title.gist(failure.crash.message)}" if failure.crash else heading
