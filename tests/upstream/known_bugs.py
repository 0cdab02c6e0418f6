"""How a sweep over operators tells the bugs that current TVM is known to have from new failures."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from relayfuzz.judge.judging import judge_once
from relayfuzz.judge.verdict import is_enough
from relayfuzz.reference.validate import plain_values


@dataclass(frozen=True)
class KnownBug:
    """A bug in current TVM excuses only the failures that fit its condition and its symptom."""

    ops: tuple[str, ...]
    """The names of the operators, as a case file has them."""
    condition: Callable[..., bool]
    """It takes the node's first argument, or None if it has none, and its attributes by keyword."""
    symptom: str
    """This is a regular expression that the symptom's label must contain."""
    cause: str
    on_arguments: Callable[..., bool] = lambda *args, **attrs: True
    """A further condition, which takes all of the node's arguments, and its attributes."""

    def explains(self, failure):
        program = failure.case.program
        values = plain_values(program)
        return bool(re.search(self.symptom, failure.symptom.label)) and any(
            node.op in self.ops
            and self.condition(values[node.args[0]] if node.args else None, **node.attrs)
            and self.on_arguments(*(values[arg] for arg in node.args), **node.attrs)
            for node in program.nodes.values()
        )


def has_stated_reason(judgement):
    """Return whether each engine says why it was not judged, or the reference leaves it open."""
    is_left_open = not is_enough(judgement.judged_elements, judgement.elements)
    return is_left_open or all(result.note for result in judgement.results.values())


def checked_verdict(worker, case, known_bugs):
    """Return the case's verdict, which must be agreement, a known bug or have a stated reason."""
    worker.refresh_if_damaged()
    judgement = judge_once(worker, case)
    nodes = list(case.program.nodes.values())
    for failure in judgement.failures:
        is_known = any(bug.explains(failure) for bug in known_bugs)
        assert is_known, f"{failure.symptom.label} in {nodes}"
    if judgement.verdict in ("inconclusive", "unsupported"):
        assert has_stated_reason(judgement), f"{judgement.verdict} for no reason in {nodes}"
    return judgement.verdict
