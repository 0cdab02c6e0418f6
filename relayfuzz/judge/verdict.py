"""What the judge has to say about a case."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from relayfuzz.execute.engine import Engine
from relayfuzz.judge.crash import Crash
from relayfuzz.program.case import Case
from relayfuzz.program.tensors import Array
from relayfuzz.reference.value import Value

Kind = Literal["wrong-result", "nondeterministic", "crash", "hang", "undefined"]
Verdict = Kind | Literal["agree", "unsupported", "inconclusive"]
Status = Literal["ok", "wrong", "crash", "hang", "skipped", "compiled"]


@dataclass(frozen=True)
class Symptom:
    """What must stay the same while a case shrinks."""

    kind: Kind
    detail: str = ""
    """`values`, `shape`, `dtype`, a device's fault, or a crash's signature."""

    @property
    def label(self) -> str:
        return f"{self.kind}: {self.detail}"

    @property
    def steady(self) -> "Symptom":
        """A kernel that reads stray memory is wrong on one run and nondeterministic on the next."""
        return Symptom("wrong-result", self.detail) if self.kind == "nondeterministic" else self


@dataclass(frozen=True, eq=False)
class Failure:
    symptom: Symptom
    case: Case
    """With the inputs that show it, and with any workaround that it took to see it."""
    engines: tuple[Engine, ...]
    crash: Crash | None = None
    in_script: bool = False
    """It failed in the converter or a constructor, before any executor saw it."""
    output: str | None = None
    expected: Value | None = None
    actual: Mapping[Engine, Array] = field(default_factory=dict)
    """That output, from every engine that ran."""
    over_memory: bool = False
    """It is a hang that met the memory limit before the time limit."""


@dataclass(frozen=True)
class Result:
    status: Status
    note: str = ""
    is_cut_short: bool = False
    """A limit kept it from being judged, so it has not passed."""
    expected_error: str = ""
    """The name of the listed error by which TVM declined it."""


def verdict_without_failure(results: Iterable[Result], is_judged: bool) -> Verdict:
    """Return the verdict on engines of which none failed."""
    results = list(results)
    if any(result.is_cut_short for result in results):
        return "inconclusive"
    if is_judged:
        return "agree"
    return "unsupported" if all(r.status == "skipped" for r in results) else "inconclusive"


def is_enough(judged_elements: int, elements: int) -> bool:
    """Return whether so many judged elements are enough to say `agree`: half of them."""
    return 2 * judged_elements >= elements


@dataclass(frozen=True, eq=False)
class Judgement:
    verdict: Verdict
    results: Mapping[Engine, Result]
    failures: list[Failure]
    """One for each symptom, the most severe first."""
    checked: list[str]
    """The operator of each node that feeds a judged output."""
    elements: int = 0
    judged_elements: int = 0

    @property
    def limit_met(self) -> str | None:
        """What kept an engine from being judged, where no failure settles the case anyway."""
        cut = (f"{engine}: {r.note}" for engine, r in self.results.items() if r.is_cut_short)
        return None if self.failures else next(cut, None)

    def showing(self, symptom: Symptom) -> Failure | None:
        return next((f for f in self.failures if f.symptom.steady == symptom.steady), None)

    def engines(self, status: Status) -> list[Engine]:
        return [engine for engine, result in self.results.items() if result.status == status]
