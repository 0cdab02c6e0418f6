"""Evaluates a program in float64, and again several times with random rounding errors.

Each evaluation with errors is a sample, and the spread of the samples sets each element's
tolerance. Unlike a worst-case bound it stays small through a long program, and it needs no more of
an operator than its reference implementation.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from relayfuzz.operators import operators_of
from relayfuzz.operators.nesting import Unfolded
from relayfuzz.operators.record import Accuracy, Operator
from relayfuzz.program.graph import Node, Program
from relayfuzz.program.tensors import Array, is_float
from relayfuzz.reference import masking, rounding, unjudged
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
    table, leaves, last = operators_of(program.source), program.leaves, program.last_uses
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


@np.errstate(all="ignore")
def evaluate_node(
    op: Operator, node: Node, args: Sequence[Value], samples: int, noise: np.random.Generator
) -> Value:
    """Return a node's value, with its samples and its mask of unjudged elements.

    Raises `IllTyped` if the operator does not take these arguments.
    """
    dynamic = is_dynamic(op, any(arg.dynamic for arg in args))
    step = Step(op, node, args, result_of(op, node, [arg.native for arg in args]), samples, noise)
    value, sunk = estimate(step)
    left_domain, undefined = unjudged.undefined(step)
    is_unsettled = unjudged.unstable_mask(step) | unjudged.disputed(step, value)
    mask = (
        unjudged.inherited(step, takes_sunk=sunk is not None)
        | value.unjudged
        | is_unsettled * np.uint8(Unjudged.UNSURE)
        | undefined * np.uint8(Unjudged.UNDEFINED)
    )
    depth = (op.accuracy is Accuracy.ARITHMETIC) * (1 + max((a.depth for a in args), default=0))
    return value.flagged(
        mask, left_domain=left_domain or value.left_domain, dynamic=dynamic, depth=depth
    )


def estimate(step: Step) -> tuple[Value, list[Array] | None]:
    """Return a node's value with the doubts that arise there, and the sunk arguments it takes."""
    nesting, natives = step.op.nesting, [arg.native for arg in step.args]
    if nesting and (flat := nesting.unfold(natives, step.node.attrs)):
        return evaluate_unfolded(step, flat), None
    if step.op.accuracy is Accuracy.JUMP or not is_float(step.native):
        value, sunk = rounding.evaluate_discontinuous(step), None
    elif masking.builds_mask(step):
        return Value(step.native.dtype.name, step.centre, np.zeros((), "uint8")), None
    else:
        is_exact = step.op.accuracy is Accuracy.EXACT
        value = rounding.evaluate_exact(step) if is_exact else rounding.rounded(step)
        sunk = masking.sunk_arguments(step)
    unsure = (value.unjudged | unjudged.unsure(step, value, sunk)) * np.uint8(Unjudged.UNSURE)
    if sunk:
        flags = masking.flags_after(step, value, sunk)
        unsure = np.where(flags == Unjudged.SUNK, flags, flags | unsure)
    return value.flagged(unsure), sunk


def evaluate_unfolded(step: Step, flat: Unfolded) -> Value:
    """Return the value of a branch or a loop, from the nodes that it runs."""
    program, table = flat.program, operators_of(flat.program.source)
    values = dict(zip(program.inputs, step.args, strict=True))
    values |= {name: Value.given(x) for name, x in program.constants.items()}
    for name, node in program.nodes.items():
        args = [values[arg] for arg in node.args]
        values[name] = evaluate_node(table[node.op], node, args, step.samples, step.noise)
    value = values[program.outputs[step.node.item or 0]]
    if any(values[name].unjudged.any() for name in flat.conditions):  # Other nodes may run.
        return value.flagged(value.unjudged | Unjudged.UNDEFINED, left_domain=step.op.name)
    departures = [reason for name in program.nodes if (reason := values[name].left_domain)]
    worst = min(departures, key=unjudged.HARMLESS.__contains__, default=None)
    return value.flagged(value.unjudged, left_domain=worst)
