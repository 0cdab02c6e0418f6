"""Checks a model that has been imported as programs: the judge alone decides."""

from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path

from relayfuzz.check.importing import TOO_LARGE, ImportedModel
from relayfuzz.check.localising import first_layer
from relayfuzz.check.model_check import Progress, file_in_report
from relayfuzz.check.report import Place, Report
from relayfuzz.check.translation import cases_of
from relayfuzz.execute.worker import Worker
from relayfuzz.judge.judging import judge
from relayfuzz.judge.share import JudgedShare
from relayfuzz.judge.verdict import Symptom
from relayfuzz.operators.dynamic import DYNAMIC
from relayfuzz.program.backend import Inexpressible
from relayfuzz.program.case import Case, Run
from relayfuzz.program.graph import Program
from relayfuzz.reference.footprint import MAX_BYTES, bytes_to_judge
from relayfuzz.reference.layers import Translation
from relayfuzz.reference.validate import Invalid, plain_values
from relayfuzz.render.script import module_script
from relayfuzz.worker.check.messages import FIXED_EXTENTS


def check_imported(
    worker: Worker, model: ImportedModel, folder: Path, progress: Progress = nullcontext
) -> Report:
    """Judge the model's programs, file what is wrong with them, and return the report."""
    report, gaps = Report(model.name, list(model.diagnoses)), list(model.gaps)
    filed: set[Symptom] = set()
    for case in cases_of(list(judgeable(model, gaps)), model.run):
        with progress(f"Running {model.name}"):
            judgement = judge(worker, case)
        for engine, result in judgement.results.items():
            if engine not in report.results or report.results[engine].status == "ok":
                report.results[engine] = result
        share = JudgedShare(judgement.elements, judgement.judged_elements)
        report.share = share + (report.share or JudgedShare())
        skipped = (r.note for r in judgement.results.values() if r.status == "skipped")
        gaps += [f"an executor did not take it: {note}" for note in skipped if share.elements]
        for failure in judgement.failures:
            if failure.symptom not in filed:
                first = first_layer(worker, model.layers, failure)
                place = None if first is None else Place.of(model.layers, first)
                if file_in_report(
                    worker, report, failure, place, folder, model.anonymiser(), progress
                ):
                    filed.add(failure.symptom)
    report.not_covered = "; ".join(dict.fromkeys(gaps))
    return report


def judgeable(model: ImportedModel, gaps: list[str]) -> Iterator[Translation]:
    """Yield as much of each translation as can be judged, and add the rest to `gaps`."""
    for translation in model.translations:
        if translation.lacking:
            gaps.append(f"relayfuzz cannot express its {', '.join(translation.lacking)}")
        if not (program := translation.program).outputs:
            continue
        try:
            program = expressible(program, model.run, gaps)
            if program.outputs and bytes_to_judge(Case(program, model.run)) > MAX_BYTES:
                gaps.append(TOO_LARGE)
                continue
        except Invalid as complaint:
            gaps.append(complaint.cause)
            continue
        yield replace(translation, program=program)


def expressible(program: Program, run: Run, gaps: list[str]) -> Program:
    """Return the program without what cannot be written for the backend. Raises `Invalid`.

    Symbolic extents go first. Then each node that is left over becomes an input.
    """
    if not why_inexpressible(program, run):
        return program
    if DYNAMIC in program.ops:
        gaps.append(FIXED_EXTENTS)
        for name, node in program.nodes.items():
            program = program.rerouted(name, node.args[0]) if node.op == DYNAMIC else program
        return expressible(program, run, gaps)
    values, cut, outputs = plain_values(program), {}, list(program.outputs)
    for name, node in program.nodes.items():
        args = {arg: values[arg] for arg in node.args if arg in program.nodes}
        if lack := why_inexpressible(program.returning(name).with_leaves(args), run):
            gaps.append(lack)
            cut[name], outputs = values[name], outputs + list(args)
    kept = dict.fromkeys(name for name in outputs if name not in cut)
    return replace(program, outputs=tuple(kept)).with_leaves(cut)


def why_inexpressible(program: Program, run: Run) -> str:
    """Return why the program cannot be written for the backend, or an empty string if it can."""
    try:
        module_script(Case(program, run), holds_values=False)
    except Inexpressible as lack:
        return str(lack)
    return ""
