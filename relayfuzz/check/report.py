"""What `check` has to say about one model."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import asdict, dataclass, field
from typing import Any

from relayfuzz.execute.engine import Engine
from relayfuzz.judge.share import JudgedShare
from relayfuzz.judge.verdict import Judgement, Result, is_enough, verdict_without_failure
from relayfuzz.store.records import SEVERITY, EngineRow, Finding
from relayfuzz.triage.evidence import engine_rows
from relayfuzz.worker.check.messages import Layer

Progress = Callable[[str], AbstractContextManager[object]]
"""A function that returns a context manager, which shows a message while a step runs."""


@dataclass(frozen=True)
class Place:
    """A layer at fault, as a report names it: its index, its name and its operator."""

    index: int
    name: str
    op: str
    reaches_outputs: bool | None = True
    """Whether the fault shows in the model's outputs. None if they could not be computed."""

    @staticmethod
    def of(
        layers: Sequence[Layer], result: str, reaches_outputs: bool | None = True
    ) -> "Place | None":
        """Return the place of the layer with this result, if one has it.

        A layer without a path goes by its operator: `add`, then `add#2`.
        """
        for index, layer in enumerate(layers):
            if result in layer.results:
                count = sum(not e.path and e.op == layer.op for e in layers[: index + 1])
                name = layer.path or layer.label + f"#{count}" * (count > 1)
                return Place(index, name, layer.label, reaches_outputs)
        return None

    @property
    def rank(self) -> tuple[bool, int]:
        """A key by which a fault that reaches the outputs comes first, and then an earlier one."""
        return not self.reaches_outputs, self.index


@dataclass
class Report:
    """The result of checking one model."""

    case: str
    """The model's name: its file, with a number if a script built several modules."""
    diagnoses: list[str]
    results: dict[Engine, Result] = field(default_factory=dict)
    findings: dict[str, tuple[Finding, Place | None]] = field(default_factory=dict)
    """The findings by id, each with the first layer that shows it."""
    share: JudgedShare | None = None
    """How much of the output was judged. None if no engine's outputs could be compared."""
    output_failures: Sequence[str] = ()
    """The kind of each failure of the whole model."""
    not_covered: str = ""
    """What the check did not cover, even if this model agrees. Empty if it covered all."""
    inconclusive_reason: str = ""
    """Why a difference that was seen can be neither blamed on TVM nor called agreement."""

    def add(self, finding: Finding, place: Place | None) -> None:
        _, known = self.findings.setdefault(finding.id, (finding, place))
        if place and known and place.rank < known.rank:
            self.findings[finding.id] = finding, place

    def add_results(self, results: Mapping[Engine, Result]) -> None:
        """Add how the engines fared on more inputs. An engine keeps its first result but `ok`."""
        for engine, result in results.items():
            if engine not in self.results or self.results[engine].status == "ok":
                self.results[engine] = result

    def leave_open(self, reason: str) -> None:
        """Make the report inconclusive, because of a difference that is no finding."""
        self.inconclusive_reason = reason
        if (diagnosis := f"One difference is no finding: {reason}.") not in self.diagnoses:
            self.diagnoses.append(diagnosis)

    def mark_wrong_layers(self, opt_level: int) -> None:
        """Mark as wrong each engine that got a layer wrong, even if the outputs agreed."""
        for finding, place in self.findings.values():
            if not place or place.reaches_outputs is not False:
                continue
            wrong = Result("wrong", f"in {place.name}, though not in the outputs")
            for row in finding.engines:
                # The exported library runs the graph executor's kernels.
                for executor in [row["executor"], *["exported"] * (row["executor"] == "graph")]:
                    engine = Engine(executor, row["target"], opt_level)
                    if row["status"] == "wrong" and self.results.get(engine) == Result("ok"):
                        self.results[engine] = wrong

    @property
    def most_severe(self) -> Finding | None:
        """Return the finding of the most severe kind, one that reaches the outputs if any does."""
        found = sorted(self.findings.values(), key=lambda pair: pair[1].rank if pair[1] else ())
        return min((f for f, _ in found), key=lambda f: SEVERITY.index(f.kind), default=None)

    @property
    def first_divergence(self) -> Place | None:
        """Return the first layer with a finding of the most severe kind.

        Less severe kinds are ignored, so that an earlier crash does not hide a wrong value.
        """
        places = [p for f, p in self.findings.values() if p and f.kind == self.verdict]
        return min(places, key=lambda place: place.rank, default=None)

    @property
    def verdict(self) -> str:
        if self.most_severe:
            return self.most_severe.kind
        return "inconclusive" if self.output_failures else self.outputs

    @property
    def outputs(self) -> str:
        """Return the verdict on the model's outputs alone, whatever is wrong within it."""
        if self.output_failures:
            return min(self.output_failures, key=SEVERITY.index)
        if self.inconclusive_reason:
            return "inconclusive"
        is_judged = self.share and is_enough(self.share.judged_elements, self.share.elements)
        return verdict_without_failure(self.results.values(), bool(is_judged))

    @property
    def title(self) -> str:
        """Return one line that gives the most severe finding, or the reason for the verdict."""
        if self.most_severe and self.outputs == "agree":
            return f"the outputs are right, but a layer is not: {self.most_severe.title}"
        if self.most_severe:
            return self.most_severe.title
        if self.verdict == "agree":
            return "every engine that ran is within what rounding allows"
        if cause := self.inconclusive_reason or Judgement("agree", self.results, [], []).limit_met:
            return cause
        if any(result.status == "ok" for result in self.results.values()):
            return "rounding, chance, NaN or undefined behaviour decides most output elements"
        notes = "; ".join(dict.fromkeys(result.note for result in self.results.values()))
        return notes or self.not_covered or "it computes nothing"

    @property
    def engines(self) -> list[EngineRow]:
        return engine_rows(Judgement("agree", self.results, [], []))

    def as_json(self) -> dict[str, Any]:
        place = self.first_divergence
        return {
            "case": self.case,
            "verdict": self.verdict,
            "outputs": self.outputs,
            "title": self.title,
            "upstream": self.most_severe.upstream if self.most_severe else None,
            "engines": self.engines,
            "first_divergence": place.name if place else None,
            **asdict(self.share or JudgedShare()),
            "not_covered": self.not_covered or None,
            "diagnoses": self.diagnoses,
            "findings": [
                {"id": f.id, "kind": f.kind, "title": f.title, "ops": f.ops}
                | {"dir": f.dir, "layer": at.name if at else None}
                | {"reaches_outputs": at.reaches_outputs if at else True}
                for f, at in self.findings.values()
            ],
        }
