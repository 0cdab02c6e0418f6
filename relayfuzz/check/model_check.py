"""The steps of a check: run the whole model, run each layer alone, then bisect what is left."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from pathlib import Path

from relayfuzz.campaign.filing import file_failure
from relayfuzz.check.comparison import Comparison, Mismatch, compare_engines, is_like
from relayfuzz.check.inconclusive import why_inconclusive, why_unreferenced
from relayfuzz.check.isolating import layers_to_isolate, run_layers_alone
from relayfuzz.check.loading import LoadedModel
from relayfuzz.check.localising import first_layer, localise, reproduce_in_layers
from relayfuzz.check.report import Place, Report
from relayfuzz.check.subgraph import file_subgraph
from relayfuzz.check.translation import cases_of, translate
from relayfuzz.check.workspace import Workspace
from relayfuzz.execute.worker import Worker
from relayfuzz.judge.judging import judge, on_engines
from relayfuzz.judge.share import JudgedShare
from relayfuzz.judge.verdict import Failure, Judgement, Result, Symptom
from relayfuzz.program.case import Case
from relayfuzz.shrink.anonymise import Anonymiser
from relayfuzz.triage.reduction import Unconfirmed
from relayfuzz.worker.check.messages import Refusal

Progress = Callable[[str], AbstractContextManager[object]]
"""A function that returns a context manager, which shows a message while a step runs."""


class ModelCheck:
    """One check of one loaded model. It files findings in `folder` and builds a report."""

    def __init__(
        self,
        workspace: Workspace,
        loaded_model: LoadedModel,
        folder: Path,
        progress: Progress = nullcontext,
    ) -> None:
        self.workspace, self.worker = workspace, workspace.worker
        self.loaded_model, self.summary = loaded_model, loaded_model.summary
        self.model = loaded_model.models[0]
        self.folder = folder
        self.progress = progress
        self.report = Report(
            loaded_model.name, list(loaded_model.diagnoses), not_covered=loaded_model.not_covered
        )
        self.explained: list[Symptom] = []
        """The symptoms of the findings that have been filed."""

    def run(self) -> Report:
        """Check the model, file what is wrong with it, and return the report."""
        with self.progress(f"Running {self.loaded_model.name}"):
            whole = compare_engines(
                self.workspace, self.loaded_model.models, self.summary, self.loaded_model.run
            )
        self.report.results = whole.results
        # The user's own inputs are what matters, and made-up ones may be nonsense to the model.
        models = self.loaded_model.models[: self.loaded_model.own_sets or None]
        if shares := [whole.shares[model] for model in models if model in whole.shares]:
            self.report.share = sum(shares, JudgedShare())
        if whole.refusal:
            self.report.diagnoses.append(f"The reference failed on an input: {whole.refusal}.")
        has_run = whole.shares or any(r.status == "ok" for r in whole.results.values())
        if has_run and any(
            model not in whole.expectations for model in models[: self.loaded_model.own_sets]
        ):
            self.report.inconclusive_reason = "the reference failed on your own input"
        if self.model.format == "relay":
            self.judge_by_records(whole)
        elif has_run and len(self.summary.layers) > 1:
            self.examine_layers()
        for mismatch in worth_bisecting(whole.mismatches):
            if not self.is_explained(mismatch.failure.symptom):
                self.bisect_mismatch(mismatch)
        self.report.mark_wrong_layers(self.loaded_model.run.opt_level)
        return self.report

    def is_explained(self, symptom: Symptom) -> bool:
        """Return whether a finding accounts for the symptom. Undefined behaviour hides no bug."""
        return any(
            seen == symptom or (is_like(symptom, seen) and seen.kind != "undefined")
            for seen in self.explained
        )

    def judge_by_records(self, whole: Comparison) -> None:
        """Judge a Relay module as a program, if it has failed or has operators without records.

        In that program, the results of operators without records are inputs, so the operators that
        have records can still be judged.
        """
        expectations = whole.expectations.values()
        translations = [e.translation for e in expectations if e.translation]
        if lacking := [op for translation in translations for op in translation.lacking]:
            self.report.diagnoses.append(why_unreferenced(list(dict.fromkeys(lacking))))
            self.report.has_reference = False
        if whole.shares and len(translations) < len(expectations):
            self.report.inconclusive_reason = (
                "the module is past the limits of the reference, so the executors were only "
                "compared with each other"
            )
        has_failed = any(
            result.status in ("wrong", "crash", "hang") for result in whole.results.values()
        )
        engines = [engine for engine, result in whole.results.items() if result.status != "skipped"]
        if not engines or not (
            has_failed or whole.mismatches or not all(e.reference for e in expectations)
        ):
            return
        for case in cases_of(translations, self.loaded_model.run):
            with self.progress(f"Judging {self.loaded_model.name} against the reference"):
                judgement = judge(self.worker, on_engines(case, engines))
            for failure in judgement.failures:
                if failure.symptom not in self.explained:
                    first = first_layer(self.worker, self.summary.layers, failure)
                    self.file(
                        failure, None if first is None else Place.of(self.summary.layers, first)
                    )

    def examine_layers(self) -> None:
        """Run each layer alone on the reference's values, and file those that are wrong.

        This shows a fault that later layers would damp.
        """
        chosen = layers_to_isolate(self.summary, self.model.inputs)
        with self.progress(f"Running each of its {len(chosen)} layers alone"):
            found, unrun = run_layers_alone(self.workspace, self.loaded_model, chosen)
        if unrun:
            ops = ", ".join(op.removeprefix("aten::") for op in unrun)
            self.report.diagnoses.append(f"These layers ran only as part of the whole: {ops}.")
        differing: dict[tuple[str, Symptom], tuple[int, Mismatch]] = {}
        for index, mismatch in found:
            key = self.summary.layers[index].op, mismatch.failure.symptom
            differing.setdefault(key, (index, mismatch))
        for index, mismatch in differing.values():
            window, on_whole_model = range(index, index + 1), replace(mismatch, model=self.model)
            shown = reproduce_in_layers(self.workspace, self.summary, on_whole_model, window)
            name = Place.of(self.summary.layers, index).name
            reason = self.file_or_explain(shown, window) if shown else f"{name} differed only once"
            if reason and mismatch.is_clear:
                self.leave_open(reason)

    def bisect_mismatch(self, mismatch: Mismatch) -> None:
        """Bisect a mismatch that no single layer accounts for, and file it or report why not."""
        all_layers, found = range(len(self.summary.layers)), None
        if len(all_layers) > 1:
            with self.progress("Looking for the first layer that diverges"):
                found = localise(self.workspace, self.summary, mismatch)
        window, shown = found or (all_layers, mismatch)
        if inconclusive_reason := self.file_or_explain(
            shown, window, is_localised=bool(found) or len(all_layers) == 1
        ):
            self.leave_open(inconclusive_reason)
            for engine in mismatch.failure.engines if mismatch.failure.expected else ():
                self.report.results[engine] = Result(
                    "skipped", "it differs, and could not be judged"
                )

    def leave_open(self, reason: str) -> None:
        """Make the report inconclusive, because of a difference that is no finding."""
        self.report.inconclusive_reason = reason
        if (diagnosis := f"One difference is no finding: {reason}.") not in self.report.diagnoses:
            self.report.diagnoses.append(diagnosis)

    def file_or_explain(
        self, mismatch: Mismatch, window: range, *, is_localised: bool = True
    ) -> str:
        """File the mismatch of the layers in `window`, or return why it is inconclusive.

        The result is empty if it was filed. `is_localised` says whether the last of these layers is
        known to be the first that diverges.
        """
        place = Place.of(self.summary.layers, window[-1]) if is_localised and window else None
        at = f" at {place.name}" if place else ""
        try:
            summary = self.workspace.models.summary(mismatch.model)
        except Refusal as refusal:
            return f"the reference fails too{at}: {refusal}"
        run = replace(mismatch.run, executors=self.loaded_model.run.executors)
        translation = translate(self.workspace, mismatch.model, summary)
        if translation and not translation.lacking:
            judgement = judge(self.worker, Case(translation.program, run))
            for failure in judgement.failures:
                self.file(failure, place)
            if any(is_like(f.symptom, mismatch.failure.symptom) for f in judgement.failures):
                return ""
            if not agrees_in_full(judgement) and not mismatch.is_by_records:
                return f"rounding or undefined behaviour decides the result{at}"
        elif inconclusive_reason := why_inconclusive(mismatch, summary):
            return f"the engines differ{at}, where {inconclusive_reason}"
        if mismatch.failure.symptom.kind == "undefined":
            return f"undefined behaviour decides the result{at}"
        if not mismatch.is_clear:
            return f"the difference{at} is small enough to come from rounding"
        with self.progress(f"Writing up a {mismatch.failure.symptom.kind} finding{at}"):
            try:
                finding = file_subgraph(
                    self.workspace, mismatch, run, self.folder, self.anonymiser()
                )
            except Unconfirmed:
                return f"a failure{at} did not show again in a fresh process"
        self.report.add(finding, place)
        self.explained.append(mismatch.failure.symptom)
        self.report.diagnoses.append(
            f"The finding {finding.id} has no case.yaml, as relayfuzz cannot express it with its "
            "records. It holds the layers that show it, in the model's own format, unshrunk."
        )
        return ""

    def file(self, failure: Failure, place: Place | None) -> None:
        """Shrink and file a failure. If it does not reproduce, make the report inconclusive."""
        filing = self.folder, self.anonymiser(), self.progress
        if file_in_report(self.worker, self.report, failure, place, *filing):
            self.explained.append(failure.symptom)

    def anonymiser(self) -> Anonymiser | None:
        """Return an anonymiser, or None if there are no weights and no inputs from the user."""
        if not self.loaded_model.own_sets and not self.summary.has_weights:
            return None
        return Anonymiser(self.summary.literals.values(), self.loaded_model.made_up)


def file_in_report(
    worker: Worker,
    report: Report,
    failure: Failure,
    place: Place | None,
    folder: Path,
    anonymiser: Anonymiser | None,
    progress: Progress,
) -> bool:
    """Shrink and file a failure, and return whether it reproduced. If not, the report says so."""
    at = f" at {place.name}" if place else ""
    with progress(f"Shrinking a {failure.symptom.kind} case{at}"):
        try:
            report.add(file_failure(worker, failure, folder, anonymiser), place)
        except Unconfirmed as reason:
            report.inconclusive_reason = f"a {failure.symptom.kind} showed{at}, but {reason}"
            return False
    return True


def worth_bisecting(mismatches: Iterable[Mismatch]) -> Iterable[Mismatch]:
    """Return a clear mismatch for each symptom and output, then an unclear one for each symptom."""
    chosen: dict[tuple[Symptom, int | None], Mismatch] = {}
    for mismatch in sorted(mismatches, key=lambda mismatch: not mismatch.is_clear):
        output = mismatch.output if mismatch.is_clear else None
        chosen.setdefault((mismatch.failure.symptom, output), mismatch)
    return chosen.values()


def agrees_in_full(judgement: Judgement) -> bool:
    """Return whether every output element was judged, and all were right."""
    return judgement.verdict == "agree" and judgement.judged_elements == judgement.elements
