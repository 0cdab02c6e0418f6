"""Evaluates a program in float64, and again in several worlds of random rounding error.

The spread of the worlds is each element's allowance. Unlike a worst-case bound it stays small
through a long program, and it needs no more of an operator than its meaning.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from relayfuzz.operators import operators_of
from relayfuzz.operators.record import Accuracy, Operator
from relayfuzz.program.graph import Node, Program
from relayfuzz.program.tensors import is_float
from relayfuzz.reference import doubt, rounding
from relayfuzz.reference.dynamism import is_dynamic
from relayfuzz.reference.step import Step
from relayfuzz.reference.validate import result_of
from relayfuzz.reference.value import Doubt, Value

GLANCE = 4
"""Worlds for a first look. Too few can only make an allowance too tight, never too loose."""
SCRUTINY = 48
"""Worlds for the look that decides, once a result seems wrong."""


def evaluate(program: Program, worlds: int = GLANCE) -> dict[str, Value]:
    """Return every value of a valid program."""
    return {name: value for name, value, _ in evaluations(program, worlds)}


def evaluations(
    program: Program, worlds: int, seed: int = 0
) -> Iterator[tuple[str, Value, list[Value]]]:
    """Yield each value's name, the value and its arguments. Each is let go after its last use."""
    table, leaves, last = operators_of(program.source), program.leaves, last_uses(program)
    noise = np.random.default_rng(seed)
    live: dict[str, Value] = {}
    for name in [name for name in leaves if name not in last]:
        yield name, Value.given(leaves[name]), []
    for name, node in program.nodes.items():
        for arg in (arg for arg in node.args if arg not in live):
            live[arg] = Value.given(leaves[arg])
            yield arg, live[arg], []
        args = [live[arg] for arg in node.args]
        live[name] = evaluate_node(table[node.op], node, args, worlds, noise)
        yield name, live[name], args
        del args
        for spent in {n for n in (*node.args, name) if last.get(n, name) == name}:
            del live[spent]


def last_uses(program: Program) -> dict[str, str]:
    """Return the last node that reads each value."""
    return {arg: name for name, node in program.nodes.items() for arg in node.args}


@np.errstate(all="ignore")
def evaluate_node(
    op: Operator, node: Node, args: Sequence[Value], worlds: int, noise: np.random.Generator
) -> Value:
    """Raises `IllTyped` if the operator does not take these arguments."""
    dynamic = is_dynamic(op, any(arg.dynamic for arg in args))
    step = Step(op, node, args, result_of(op, node, [arg.native for arg in args]), worlds, noise)
    if op.accuracy is Accuracy.JUMP or not is_float(step.native):
        value = rounding.jumping(step)
    elif op.accuracy is Accuracy.EXACT:
        value = rounding.passing_through(step)
    else:
        value = rounding.rounded(step)
    left_domain, undefined = doubt.undefined(step)
    unsure = value.doubt | doubt.unsure(step, value) | doubt.unsettled(step)
    doubts = (
        doubt.inherited(step)
        | unsure * np.uint8(Doubt.UNSURE)
        | undefined * np.uint8(Doubt.UNDEFINED)
    )
    return Value(
        value.dtype,
        value.centre,
        np.asarray(doubts, "uint8"),
        value.worlds,
        value.exact,
        left_domain,
        dynamic,
    )
