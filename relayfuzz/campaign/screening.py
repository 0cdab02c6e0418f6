"""Runs a corner on one executor, where a fault of an operator, converter or pass shows too."""

from collections.abc import Iterator
from dataclasses import replace

from relayfuzz.execute.worker import Worker
from relayfuzz.judge.judging import judge
from relayfuzz.judge.verdict import Judgement
from relayfuzz.program.case import Case
from relayfuzz.reference.types import is_valid


def screen(worker: Worker, case: Case) -> list[tuple[Case, Judgement]]:
    """Return the judgement of the case, or else those of its parts.

    One operator that fails or is declined hides those beside it, so such a program is halved. It
    stays whole if its halves are right.
    """
    case = case.with_run(executors=(case.run.backend.unfused_executor,))
    judgement = judge(worker, case)
    if is_clear(judgement) or case.run.passes:
        return [(case, judgement)]
    parts = [part for half in halves(case) for part in screen(worker, half)]
    return [(case, judgement)] if all(is_clear(of_part) for _, of_part in parts) else parts


def is_clear(judgement: Judgement) -> bool:
    return not judgement.failures and judgement.verdict != "unsupported"


def halves(case: Case) -> Iterator[Case]:
    """Yield the case with each half of its outputs, where that leaves a valid program."""
    outputs = case.program.outputs
    middle = len(outputs) // 2
    for kept in (outputs[:middle], outputs[middle:]) if middle else ():
        if is_valid(program := case.program.returning(*kept)):
            more = ({name: inputs[name] for name in program.inputs} for inputs in case.more_inputs)
            yield replace(case, program=program, more_inputs=tuple(more))
