"""The types in which the judge reports on a case."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from relayfuzz.execute.engine import Engine
from relayfuzz.judge.crash import Crash
from relayfuzz.judge.share import JudgedShare
from relayfuzz.program.case import Case
from relayfuzz.program.tensors import Array
from relayfuzz.reference.value import Value

Kind = Literal["wrong-result", "nondeterministic", "crash", "hang", "undefined"]
Verdict = Kind | Literal["agree", "unsupported", "inconclusive"]
Status = Literal["ok", "wrong", "crash", "hang", "skipped", "compiled"]


@dataclass(frozen=True)
class Symptom:
    """How a case fails. It must stay the same while the case shrinks."""

    kind: Kind
    detail: str = ""
    """`values`, `shape`, `dtype`, a device's fault, or a crash's signature."""

    @property
    def label(self) -> str:
        return f"{self.kind}: {self.detail}"

    @property
    def steady(self) -> "Symptom":
        """This symptom, with `nondeterministic` counted as `wrong-result`.

        A kernel that reads stray memory is wrong on one run and nondeterministic on the next.
        """
        return Symptom("wrong-result", self.detail) if self.kind == "nondeterministic" else self


@dataclass(frozen=True, eq=False)
class Failure:
    """One symptom of a case, and the engines that show it."""

    symptom: Symptom
    case: Case
    """The case, with the inputs that show the failure and any workaround needed to see it."""
    engines: tuple[Engine, ...]
    crash: Crash | None = None
    in_script: bool = False
    """Whether it failed in the converter or a constructor, before any executor ran."""
    output: str | None = None
    """The name of the output that is wrong, if one is."""
    expected: Value | None = None
    actual: Mapping[Engine, Array] = field(default_factory=dict)
    """The value of `output` from every engine that ran."""
    over_memory: bool = False
    """Whether it is a hang that reached the memory limit before the time limit."""

    @property
    def is_erratic(self) -> bool:
        """Whether the layout of memory may decide which engines show it."""
        return self.symptom.kind == "nondeterministic" or bool(self.crash and self.crash.died)


@dataclass(frozen=True)
class Result:
    """How one engine fared on a case."""

    status: Status
    note: str = ""
    is_cut_short: bool = False
    """Whether a limit kept the engine from being judged, so that it has not passed."""
    expected_error: str = ""
    """The name of the listed error by which TVM declined the case, if it did."""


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
    """The verdict on a case, with each engine's result and the failures."""

    verdict: Verdict
    results: Mapping[Engine, Result]
    failures: list[Failure]
    """One failure for each symptom, the most severe first."""
    checked: list[str]
    """The operator of each node that feeds a judged output."""
    elements: int = 0
    judged_elements: int = 0
    shares: Sequence[JudgedShare] = ()
    """What was judged with each set of inputs. It is empty if no engine ran."""

    @property
    def limit_met(self) -> str | None:
        """The limit that kept an engine from being judged, unless the case has failed anyway."""
        cut = (f"{engine}: {r.note}" for engine, r in self.results.items() if r.is_cut_short)
        return None if self.failures else next(cut, None)

    def showing(self, symptom: Symptom) -> Failure | None:
        """Return the failure with this symptom, if there is one."""
        return next((f for f in self.failures if f.symptom.steady == symptom.steady), None)

    def engines(self, status: Status) -> list[Engine]:
        return [engine for engine, result in self.results.items() if result.status == status]
