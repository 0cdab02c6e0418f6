"""The course of a check: the whole model, each layer alone, and then what is left unexplained."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from pathlib import Path

from relayfuzz.campaign.filing import file_failure
from relayfuzz.check.desk import Desk
from relayfuzz.check.doubts import doubt_about, why_unreferenced
from relayfuzz.check.excerpt import file_excerpt
from relayfuzz.check.isolating import suspects_among, worth_examining
from relayfuzz.check.loading import Subject
from relayfuzz.check.localising import first_layer, localised, shown_by
from relayfuzz.check.report import Place, Report
from relayfuzz.check.share import Share
from relayfuzz.check.survey import Deviation, Survey, is_like, survey
from relayfuzz.check.translation import cases_of, translated
from relayfuzz.judge.judging import judge, on_engines
from relayfuzz.judge.verdict import Failure, Judgement, Result, Symptom
from relayfuzz.program.case import Case
from relayfuzz.shrink.anonymise import Anonymiser
from relayfuzz.store.records import Finding
from relayfuzz.triage.reduction import Unconfirmed
from relayfuzz.worker.check.messages import Refusal

Progress = Callable[[str], AbstractContextManager[object]]


class Inquiry:
    def __init__(
        self, desk: Desk, subject: Subject, folder: Path, progress: Progress = nullcontext
    ) -> None:
        self.desk, self.worker = desk, desk.worker
        self.subject, self.outline = subject, subject.outline
        self.model = subject.models[0]
        self.folder = folder
        self.progress = progress
        self.report = Report(subject.name, list(subject.diagnoses), unseen=subject.unseen)
        self.explained: list[Symptom] = []

    def concluded(self) -> Report:
        with self.progress(f"Running {self.subject.name}"):
            whole = survey(self.desk, self.subject.models, self.outline, self.subject.run)
        self.report.results = whole.results
        # The user's own inputs are what matters, and made-up ones may be nonsense to the model.
        models = self.subject.models[: self.subject.own_sets or None]
        if shares := [whole.shares[model] for model in models if model in whole.shares]:
            self.report.share = sum(shares, Share())
        if whole.refusal:
            self.report.diagnoses.append(f"The reference failed on an input: {whole.refusal}.")
        has_run = whole.shares or any(r.status == "ok" for r in whole.results.values())
        if has_run and any(
            model not in whole.expectations for model in models[: self.subject.own_sets]
        ):
            self.report.doubt = "the reference failed on your own input"
        if self.model.format == "relay":
            self.judge_by_records(whole)
        elif has_run and len(self.outline.layers) > 1:
            self.examine_layers()
        for deviation in whole.deviations:
            if not any(is_like(deviation.failure.symptom, seen) for seen in self.explained):
                self.explained.append(deviation.failure.symptom)
                self.trace_back(deviation)
        self.report.mark_wrong_layers(self.subject.run.opt_level)
        return self.report

    def judge_by_records(self, whole: Survey) -> None:
        """Judge a Relay module as a program, where it has failed or has operators without records.

        In that program, the results of such operators are inputs, so the others are judged alone.
        """
        expectations = whole.expectations.values()
        translations = [e.translation for e in expectations if e.translation]
        if lacking := [op for translation in translations for op in translation.lacking]:
            self.report.diagnoses.append(why_unreferenced(list(dict.fromkeys(lacking))))
            self.report.has_reference = False
        if whole.shares and len(translations) < len(expectations):
            self.report.doubt = (
                "the module is past the limits of the reference, so the executors were only "
                "compared with each other"
            )
        has_failed = any(
            result.status in ("wrong", "crash", "hang") for result in whole.results.values()
        )
        engines = [engine for engine, result in whole.results.items() if result.status != "skipped"]
        if not engines or not (
            has_failed or whole.deviations or not all(e.reference for e in expectations)
        ):
            return
        for case in cases_of(translations, self.subject.run):
            with self.progress(f"Judging {self.subject.name} against the reference"):
                judgement = judge(self.worker, on_engines(case, engines))
            for failure in judgement.failures:
                if failure.symptom not in self.explained:
                    first = first_layer(self.worker, self.outline, failure)
                    self.file(failure, None if first is None else Place.of(self.outline, first))

    def examine_layers(self) -> None:
        """Every layer on the reference's own inputs, where no later one can damp its fault."""
        chosen = worth_examining(self.outline, self.model.inputs)
        with self.progress(f"Running each of its {len(chosen)} layers alone"):
            found, unrun = suspects_among(self.desk, self.subject, chosen)
        if unrun:
            ops = ", ".join(op.removeprefix("aten::") for op in unrun)
            self.report.diagnoses.append(f"These layers ran only as part of the whole: {ops}.")
        suspects: dict[tuple[str, Symptom], tuple[int, Deviation]] = {}
        for index, deviation in found:
            key = self.outline.layers[index].op, deviation.failure.symptom
            suspects.setdefault(key, (index, deviation))
        for index, deviation in suspects.values():
            window, of_model = range(index, index + 1), replace(deviation, model=self.model)
            if shown := shown_by(self.desk, self.outline, of_model, window):
                self.settle(shown, window)

    def trace_back(self, deviation: Deviation) -> None:
        """A deviation of the whole model that no one layer accounts for."""
        everything, found = range(len(self.outline.layers)), None
        if len(everything) > 1:
            with self.progress("Looking for the first layer that diverges"):
                found = localised(self.desk, self.outline, deviation)
        window, shown = found or (everything, deviation)
        if doubt := self.settle(shown, window, is_placed=bool(found) or len(everything) == 1):
            self.report.doubt = doubt
            self.report.diagnoses.append(f"One difference is no finding: {doubt}.")
            for engine in deviation.failure.engines if deviation.failure.expected else ():
                self.report.results[engine] = Result(
                    "skipped", "it differs, and could not be judged"
                )

    def settle(self, deviation: Deviation, window: range, *, is_placed: bool = True) -> str:
        """Files what these layers show, or else says why they prove nothing."""
        place = Place.of(self.outline, window[-1]) if is_placed and window else None
        at = f" at {place.name}" if place else ""
        try:
            outline = self.desk.models.outline(deviation.model)
        except Refusal as refusal:
            return f"the reference fails too{at}: {refusal}"
        run = replace(deviation.run, executors=self.subject.run.executors)
        translation = translated(self.desk, deviation.model, outline)
        if translation and not translation.lacking:
            judgement = judge(self.worker, Case(translation.program, run))
            for failure in judgement.failures:
                self.file(failure, place)
            if any(is_like(f.symptom, deviation.failure.symptom) for f in judgement.failures):
                return ""
            if not is_clean(judgement) and not deviation.is_by_records:
                return f"rounding or undefined behaviour decides the result{at}"
        elif doubt := doubt_about(deviation, outline):
            return f"the engines differ{at}, where {doubt}"
        if deviation.failure.symptom.kind == "undefined":
            return f"undefined behaviour decides the result{at}"
        if not deviation.gross:
            return f"the difference{at} is small enough to come from rounding"
        with self.progress(f"Writing up a {deviation.failure.symptom.kind} finding{at}"):
            try:
                finding = file_excerpt(self.desk, deviation, run, self.folder, self.anonymiser())
            except Unconfirmed:
                return f"a failure{at} did not show again in a fresh process"
        self.keep(finding, deviation.failure.symptom, place)
        self.report.diagnoses.append(
            f"The finding {finding.id} has no case.yaml, as relayfuzz cannot express it with its "
            "records. It holds the layers that show it, in the model's own format, unshrunk."
        )
        return ""

    def file(self, failure: Failure, place: Place | None) -> None:
        at = f" at {place.name}" if place else ""
        with self.progress(f"Shrinking a {failure.symptom.kind} case{at}"):
            try:
                finding = file_failure(self.worker, failure, self.folder, self.anonymiser())
            except Unconfirmed as reason:
                self.report.doubt = f"a {failure.symptom.kind} showed{at}, but {reason}"
            else:
                self.keep(finding, failure.symptom, place)

    def anonymiser(self) -> Anonymiser | None:
        """Return None where the model has neither weights nor inputs of the user's own."""
        if not self.subject.own_sets and not self.outline.has_weights:
            return None
        return Anonymiser([*self.outline.literals.values(), *self.subject.made_up])

    def keep(self, finding: Finding, symptom: Symptom, place: Place | None) -> None:
        self.report.add(finding, place)
        self.explained.append(symptom)


def is_clean(judgement: Judgement) -> bool:
    return judgement.verdict == "agree" and judgement.judged_elements == judgement.elements
