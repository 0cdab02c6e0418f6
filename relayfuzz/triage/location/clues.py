"""What the locators have to go on: a minimal failure, its culprit, and the lines that it runs."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from relayfuzz.execute.worker import Worker
from relayfuzz.judge.verdict import Failure
from relayfuzz.program.case import Case
from relayfuzz.store.identity import Location
from relayfuzz.triage.location.traces import (
    Plumbing,
    busiest_function,
    function_of,
    lines_not_in,
    plumbing_for,
    trace,
)
from relayfuzz.triage.reduction import on_fewest_engines
from relayfuzz.worker.protocol import Frame, Line


@dataclass(frozen=True)
class Clues:
    """What is known of a minimal failure."""

    worker: Worker
    failure: Failure
    in_converter: bool
    guilty_pass: str | None
    passing: Sequence[Case]
    """Variants that pass, the most alike first."""

    @cached_property
    def case(self) -> Case:
        return on_fewest_engines(self.failure)

    @cached_property
    def lines(self) -> list[Line]:
        """The lines of TVM's Python that the case runs, other than plumbing."""
        lines = trace(self.worker, self.case)
        own = (x for x in lines if not x.file.startswith(self.case.run.backend.shared_computes))
        return [line for line in own if (line.file, line.scope) not in self.plumbing.scopes]

    @property
    def plumbing(self) -> Plumbing:
        return plumbing_for(self.worker, self.case)

    @property
    def frames(self) -> Sequence[Frame]:
        """The frames of the error, if there is one, the innermost first."""
        return self.failure.crash.frames[::-1] if self.failure.crash else ()

    @staticmethod
    def line_at(frame: Frame, lines: Sequence[Line]) -> Line | None:
        return next((x for x in lines if (x.file, x.number) == (frame.file, frame.line)), None)

    def among(self, lines: Sequence[Line], evidence: str) -> Location | None:
        """Return the function with most of these lines, at one that only the failing case runs."""
        if not lines:
            return None
        own = busiest_function(lines)
        passing = [line for case in self.passing[:1] for line in trace(self.worker, case)]
        if set(map(function_of, own)) <= set(map(function_of, passing)):
            for line in lines_not_in(passing, own)[:1]:
                more = "A variant that passes does not run this line"
                return Location(line.file, line.function, line.number, f"{evidence}. {more}")
        return Location(own[0].file, own[0].function, own[0].number, evidence)
