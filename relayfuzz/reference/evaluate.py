"""Evaluates a program in float64, and again several times with random rounding errors.

Each evaluation with errors is a sample, and the spread of the samples sets each element's
tolerance. Unlike a worst-case bound it stays small through a long program, and it needs no more of
an operator than its reference implementation.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from relayfuzz.operators import operators_of
from relayfuzz.operators.record import Accuracy, Operator
from relayfuzz.program.graph import Node, Program
from relayfuzz.program.tensors import is_float
from relayfuzz.reference import rounding, unjudged
from relayfuzz.reference.dynamism import is_dynamic
from relayfuzz.reference.narrowing import narrowed
from relayfuzz.reference.step import Step
from relayfuzz.reference.validate import result_of
from relayfuzz.reference.value import Unjudged, Value

QUICK_SAMPLES = 4
"""The number of samples for a first check. Too few make a tolerance too tight, never too loose."""
FULL_SAMPLES = 48
"""The number of samples for the deciding check, once a result seems wrong."""


def evaluate(program: Program, samples: int = QUICK_SAMPLES) -> dict[str, Value]:
    """Return every value of a valid program."""
    return {name: value for name, value, _ in evaluations(program, samples)}


def evaluations(
    program: Program, samples: int, seed: int = 0, precision: str | None = None
) -> Iterator[tuple[str, Value, list[Value]]]:
    """Yield each value's name, the value and its arguments. Each is freed after its last use."""
    table, leaves, last = operators_of(program.source), program.leaves, last_uses(program)
    noise = np.random.default_rng(seed)
    live: dict[str, Value] = {}

    def narrow(value: Value) -> Value:
        return narrowed(value, precision, samples, noise) if precision else value

    for name in [name for name in leaves if name not in last]:
        yield name, Value.given(leaves[name]), []
    for name, node in program.nodes.items():
        for arg in (arg for arg in node.args if arg not in live):
            live[arg] = narrow(Value.given(leaves[arg]))
            yield arg, live[arg], []
        args = [live[arg] for arg in node.args]
        op = replace(table[node.op], precision=precision) if precision else table[node.op]
        live[name] = narrow(evaluate_node(op, node, args, samples, noise))
        yield name, live[name], args
        del args
        for spent in {n for n in (*node.args, name) if last.get(n, name) == name}:
            del live[spent]


def last_uses(program: Program) -> dict[str, str]:
    """Return the last node that reads each value."""
    return {arg: name for name, node in program.nodes.items() for arg in node.args}


@np.errstate(all="ignore")
def evaluate_node(
    op: Operator, node: Node, args: Sequence[Value], samples: int, noise: np.random.Generator
) -> Value:
    """Return a node's value, with its samples and its mask of unjudged elements.

    Raises `IllTyped` if the operator does not take these arguments.
    """
    dynamic = is_dynamic(op, any(arg.dynamic for arg in args))
    step = Step(op, node, args, result_of(op, node, [arg.native for arg in args]), samples, noise)
    if op.accuracy is Accuracy.JUMP or not is_float(step.native):
        value = rounding.evaluate_discontinuous(step)
    elif op.accuracy is Accuracy.EXACT:
        value = rounding.evaluate_exact(step)
    else:
        value = rounding.rounded(step)
    left_domain, undefined = unjudged.undefined(step)
    unsure = value.unjudged | unjudged.unsure(step, value) | unjudged.unstable_mask(step)
    unsure = unsure | unjudged.disputed(step, value)
    mask = (
        unjudged.inherited(step)
        | unsure * np.uint8(Unjudged.UNSURE)
        | undefined * np.uint8(Unjudged.UNDEFINED)
    )
    return Value(
        value.dtype,
        value.centre,
        np.asarray(mask, "uint8"),
        value.samples,
        value.exact,
        left_domain,
        dynamic,
        (op.accuracy is Accuracy.ARITHMETIC) * (1 + max((arg.depth for arg in args), default=0)),
    )
