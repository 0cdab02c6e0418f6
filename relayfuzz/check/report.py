"""What `check` has to say about one model."""

from dataclasses import asdict, dataclass, field
from typing import Any

from relayfuzz.execute.engine import Engine
from relayfuzz.judge.share import JudgedShare
from relayfuzz.judge.verdict import Judgement, Result, is_enough, verdict_without_failure
from relayfuzz.store.records import SEVERITY, EngineRow, Finding
from relayfuzz.triage.evidence import engine_rows
from relayfuzz.worker.check.messages import Layer


@dataclass(frozen=True, order=True)
class Place:
    """A layer as a report names it: its index, its name and its operator."""

    index: int
    name: str
    op: str

    @staticmethod
    def of(layers: list[Layer], index: int) -> "Place":
        """Return a layer's place. One without a path goes by its operator: `add`, then `add#2`."""
        layer = layers[index]
        count = sum(not e.path and e.op == layer.op for e in layers[: index + 1])
        return Place(index, layer.path or layer.label + f"#{count}" * (count > 1), layer.label)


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
    has_reference: bool = True
    """Whether every operator was compared with something other than TVM itself."""
    not_covered: str = ""
    """What the check did not cover, even if this model agrees. Empty if it covered all."""
    inconclusive_reason: str = ""
    """Why a difference that was seen can be neither blamed on TVM nor called agreement."""

    def add(self, finding: Finding, place: Place | None) -> None:
        self.findings.setdefault(finding.id, (finding, place))

    def mark_wrong_layers(self, opt_level: int) -> None:
        """Mark as wrong each engine that got a layer wrong, even if the outputs agreed."""
        for finding, place in self.findings.values():
            where = place.name if place else "a layer"
            wrong = Result("wrong", f"in {where}, though not in the outputs")
            for row in finding.engines:
                # The exported library runs the graph executor's kernels.
                for executor in [row["executor"], *["exported"] * (row["executor"] == "graph")]:
                    engine = Engine(executor, row["target"], opt_level)
                    if row["status"] == "wrong" and self.results.get(engine) == Result("ok"):
                        self.results[engine] = wrong

    @property
    def most_severe(self) -> Finding | None:
        findings = [finding for finding, _ in self.findings.values()]
        return min(findings, key=lambda finding: SEVERITY.index(finding.kind), default=None)

    @property
    def first_divergence(self) -> Place | None:
        """Return the first layer with a finding of the most severe kind.

        Less severe kinds are ignored, so that an earlier crash does not hide a wrong value.
        """
        places = [p for f, p in self.findings.values() if p and f.kind == self.verdict]
        return min(places, default=None)

    @property
    def verdict(self) -> str:
        if self.most_severe:
            return self.most_severe.kind
        if self.inconclusive_reason:
            return "inconclusive"
        is_judged = self.share and is_enough(self.share.judged_elements, self.share.elements)
        return verdict_without_failure(self.results.values(), bool(is_judged))

    @property
    def title(self) -> str:
        """Return one line that gives the most severe finding, or the reason for the verdict."""
        if self.most_severe:
            return self.most_severe.title
        if self.verdict == "agree" and not self.has_reference:
            return "the engines agree with each other, but not every operator has a reference"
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
                for f, at in self.findings.values()
            ],
        }
