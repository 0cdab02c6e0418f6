"""Predicts how much memory it takes to judge a case, so that one too large is refused at once."""

from relayfuzz.operators import operators_of
from relayfuzz.operators.record import Accuracy
from relayfuzz.program.case import Case
from relayfuzz.program.graph import Program
from relayfuzz.program.tensors import FLOATS
from relayfuzz.reference.evaluate import QUICK_SAMPLES
from relayfuzz.reference.types import types_of

MAX_BYTES = 7 * 2**29
"""The most memory that judging may take. Python and its libraries take the rest of 4 GiB."""

# Bytes per element, besides the element itself.
VALUE = 8 + 1
"""The value in float64, and its byte in the mask of unjudged elements."""
SAMPLES = 8 * QUICK_SAMPLES
SCRATCH = 8 * 5
"""What NumPy needs while it evaluates a node."""
OUTPUT = VALUE + 8 + 8
"""An output's value, with one sample and a tolerance."""


def bytes_to_judge(case: Case) -> int:
    """Return an estimate, on the high side, of the most that the judge holds at one time."""
    engines = len(case.run.executors) * len(case.run.targets)
    costs = [costs_of(program, engines) for program in case.variants]
    return sum(retained for retained, _ in costs) + max(temporary for _, temporary in costs)


def costs_of(program: Program, engines: int) -> tuple[int, int]:
    """Return the bytes that stay until the verdict, and the most that evaluating adds to them."""
    types, table, last = types_of(program), operators_of(program.source), program.last_uses
    outputs = [types[name] for name in program.outputs]
    retained = sum(x.nbytes for x in program.leaves.values())
    retained += sum(OUTPUT * x.size + (1 + engines) * x.nbytes for x in outputs)
    rounded: set[str] = set()
    held: dict[str, int] = {}
    peak = sum(x.nbytes for x in types.values())  # Triage may keep them all.
    for name, node in program.nodes.items():
        accuracy = table[node.op].accuracy
        has_fraction = any(isinstance(value, float) for value in node.attrs.values())
        is_inexact = accuracy is not Accuracy.EXACT or has_fraction or rounded & set(node.args)
        if types[name].dtype in FLOATS and is_inexact and accuracy is not Accuracy.JUMP:
            rounded.add(name)
        used = {n: types[n] for n in (*node.args, name)}
        held |= {n: x.nbytes + x.size * (VALUE + SAMPLES * (n in rounded)) for n, x in used.items()}
        peak = max(peak, sum(held.values()) + SCRATCH * max(x.size for x in used.values()))
        held = {n: size for n, size in held.items() if last.get(n, name) != name}
    return retained, peak
