"""The steps of a check: judge the whole model, run its layers alone, then trace back the rest."""

from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path

from relayfuzz.campaign.filing import file_failure
from relayfuzz.check.file_finding import file_with_model
from relayfuzz.check.importing import UNKNOWN, ImportedModel
from relayfuzz.check.localising import Cutter, Search, changes_output, trace_back
from relayfuzz.check.report import Place, Progress, Report
from relayfuzz.check.whole import Suspect, judge_whole, judge_within_limits, why_unconvincing
from relayfuzz.execute.worker import Worker
from relayfuzz.judge.verdict import Failure
from relayfuzz.program.case import Case, Run
from relayfuzz.reference.layers import Translation
from relayfuzz.reference.types import is_valid
from relayfuzz.store.records import Finding
from relayfuzz.triage.reduction import Unconfirmed, find_symptom, on_fewest_engines

DEPTHS = (1, 3)
"""How deep the parts are that run alone: single layers, and then what may be fused."""
OF_VALUES = ("wrong-result", "nondeterministic")


def check_imported(
    worker: Worker, model: ImportedModel, folder: Path, progress: Progress = nullcontext
) -> Report:
    """Judge the model, file in the folder what is wrong with it, and return the report."""
    with progress(f"Running {model.name}"):
        report, suspects = judge_whole(worker, model)
    ModelCheck(worker, model, report, suspects, folder, progress).run()
    return report


class ModelCheck:
    """The search for the layers at fault in a model that has been judged whole."""

    def __init__(
        self,
        worker: Worker,
        model: ImportedModel,
        report: Report,
        suspects: list[Suspect],
        folder: Path,
        progress: Progress,
    ) -> None:
        self.worker, self.model, self.report = worker, model, report
        self.folder, self.progress = folder, progress
        self.suspects, self.unexplained = suspects, list(suspects)
        self.has_run = any(r.status in ("ok", "wrong", "compiled") for r in report.results.values())
        self.filed: set[tuple[object, ...]] = set()

    def run(self) -> None:
        """Add a finding to the report for each fault."""
        translations = [suspect.translations[0] for suspect in self.suspects]
        for translation in dict.fromkeys(translations or self.model.translations[:1]):
            for depth in DEPTHS:
                if depth == 1 or any(translation is s.translations[0] for s in self.unexplained):
                    self.examine_layers(translation, depth)
        if self.unexplained or self.report.inconclusive_reason:
            self.examine_opaque_layers()
        while self.unexplained:
            self.examine_whole(self.unexplained.pop(0))
        self.report.mark_wrong_layers(self.model.run.opt_level)

    def examine_layers(self, translation: Translation, depth: int) -> None:
        """Run the parts of this depth alone, and file those that fail."""
        program = translation.program
        if len(program.nodes) < depth + (not self.suspects) or not is_valid(program):
            return
        cutter = Cutter(program, depth)
        by_weights = depth == 1 and any(suspect.failure.output for suspect in self.suspects)
        names = cutter.ends(distinct=self.model.is_large or depth > 1, by_weights=by_weights)
        search = Search(self.worker, self.run_for_layers(), cutter.parts(names))
        with self.progress(f"Running {len(names)} of its layers alone"):
            for name, failure in search.failures(names):
                if not self.is_of_the_model(failure):
                    continue
                explained = [s for s in self.suspects if explains(failure, name, translation, s)]
                if depth > 1 and not any(suspect in self.unexplained for suspect in explained):
                    continue  # It holds a layer whose fault is known.
                place = Place.of(translation.layers, name, reaches_outputs=self.reaches(explained))
                if self.file(failure, place):
                    self.unexplained = [s for s in self.unexplained if s not in explained]
                if explained or not self.unexplained or not failure.output:
                    search.settled.add(search.op_of(name))
        if search.unrun and self.has_run and depth == 1:
            ops = ", ".join(dict.fromkeys(map(program.frontend.short_name, search.unrun)))
            self.report.diagnoses.append(f"These layers ran only as part of the whole: {ops}.")

    def run_for_layers(self) -> Run:
        """Return the model's settings with the fewest engines that may show each failure."""
        run, backend = self.model.run, self.model.run.backend
        cheapest = backend.layerwise_executor
        executors = [cheapest if cheapest in run.executors else run.executors[0]]
        for suspect in self.suspects:
            executors += on_fewest_engines(suspect.failure).run.executors
        return replace(run, executors=tuple(dict.fromkeys(executors)))

    def is_of_the_model(self, failure: Failure) -> bool:
        """Return whether a part's failure counts. A crash may come only of cutting it out."""
        kinds = [*OF_VALUES, *(suspect.failure.symptom.kind for suspect in self.suspects)]
        return failure.symptom.kind in kinds or (not self.has_run and bool(failure.crash))

    def reaches(self, explained: list[Suspect]) -> bool | None:
        """Return whether a fault shows in the outputs, or None if they could not be computed."""
        return bool(explained) if explained or self.has_run else None

    def examine_opaque_layers(self) -> None:
        """Run each layer that has no record alone, and file those that fail."""
        for layer, case in self.model.opaque_layers:
            for failure in judge_within_limits(
                self.worker, replace(case, run=self.model.run)
            ).failures:
                if failure.output == UNKNOWN or why_unconvincing(failure):
                    continue
                layers = next(t.layers for t in self.model.translations if layer in t.layers)
                if self.file(failure, Place.of(layers, layer.results[0])):
                    symptom = failure.symptom
                    self.unexplained = [s for s in self.unexplained if s.failure.symptom != symptom]

    def examine_whole(self, suspect: Suspect) -> None:
        """File a failure that no part shows: from the program if that shows it, else as it is."""
        failure, (first, *others) = suspect.failure, suspect.translations
        shown, place = None if failure.case.file else failure, None
        with self.progress("Looking for the first layer that diverges"):
            if not shown and first.program.nodes and is_valid(first.program):
                more = tuple(other.program.inputs for other in others)
                case = Case(first.program, on_fewest_engines(failure).run, more)
                shown = find_symptom(self.worker, case, failure.symptom)
            if shown:
                name, failure = trace_back(self.worker, shown)
                place = Place.of(first.layers, name) if name else None
        if self.file(failure, place):
            symptom = failure.symptom
            self.unexplained = [s for s in self.unexplained if s.failure.symptom != symptom]

    def file(self, failure: Failure, place: Place | None) -> bool:
        """File a failure, unless one like it has been, and return whether it showed again."""
        symptom, at = failure.symptom, f" at {place.name}" if place else ""
        key = (symptom, *([place.op, place.reaches_outputs] if place and failure.output else ()))
        if key in self.filed:
            return True
        failure = replace(failure, case=failure.case.with_run(executors=self.model.run.executors))
        try:
            with self.progress(f"Shrinking a {symptom.kind} case{at}"):
                self.report.add(self.finding_for(failure), place)
        except Unconfirmed as reason:
            self.report.inconclusive_reason = f"a {symptom.kind} showed{at}, but {reason}"
            return False
        self.filed.add(key)
        return True

    def finding_for(self, failure: Failure) -> Finding:
        """Return the finding that the failure has in the folder. Raises `Unconfirmed`."""
        anonymiser = self.model.anonymiser()
        if not (file := failure.case.file):
            return file_failure(self.worker, failure, self.folder, anonymiser)
        is_public = file.is_public and not (self.model.own_sets and anonymiser)
        finding = file_with_model(self.worker, failure, self.folder, is_public=is_public)
        self.report.diagnoses.append(
            f"The finding {finding.id} has no case.yaml, as no program of relayfuzz's shows it. "
            "It holds the model in its own format, unshrunk."
        )
        return finding


def explains(failure: Failure, name: str, translation: Translation, suspect: Suspect) -> bool:
    """Return whether the failure of the part that ends at `name` accounts for the whole's."""
    symptom, whole = failure.symptom, suspect.failure
    if symptom.kind not in OF_VALUES or not whole.output:
        return symptom == whole.symptom
    if symptom == whole.symptom and symptom.detail != "values":
        return True
    return changes_output(translation.program, name, failure, whole.output)
