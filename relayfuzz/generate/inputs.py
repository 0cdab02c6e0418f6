"""Further sets of inputs for a finished program: as extreme as they can be and still be judged."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import filterfalse

import numpy as np

from relayfuzz.generate import data
from relayfuzz.generate.builder import ProgramBuilder
from relayfuzz.program.graph import Program
from relayfuzz.program.tensors import Array, IllTyped
from relayfuzz.reference.evaluate import evaluate
from relayfuzz.reference.unjudged import HARMLESS
from relayfuzz.reference.value import Value

TO_THE_EDGE = (data.boundary, data.boundary, data.one_edge, data.special, data.ordinary)
LADDERS = (
    (data.ordinary, data.ordinary),
    (data.tied, data.tied),
    TO_THE_EDGE,
    TO_THE_EDGE,
)
"""The styles of data to try for each further set of inputs, in order.

An input moves on to the next style while it leaves too many elements unjudged.
"""

JUDGED_SHARE = 0.75
"""The least share of the outputs' elements that a set of inputs must leave judged."""


def more_inputs(builder: ProgramBuilder, program: Program) -> Iterator[Mapping[str, Array]]:
    """Yield a further set of inputs for each of `LADDERS` that gives one that can be judged."""
    for variant, ladder in enumerate(LADDERS if program.inputs else ()):
        if inputs := draw_judgeable(builder, program, variant, ladder):
            yield inputs


def draw_judgeable(
    builder: ProgramBuilder, program: Program, variant: int, ladder: Sequence[data.Style]
) -> Mapping[str, Array] | None:
    """Return inputs with which the program can be judged, or None if no style gives any.

    Only the inputs that are to blame are drawn again, so the others keep their extremes.
    """
    inputs, blamed = dict(program.inputs), list(program.inputs)
    for style in ladder:
        for name in filterfalse(builder.is_fixed, blamed):
            shape, within = builder.input_shape(name, variant), builder.input_bounds[name]
            inputs[name] = style(builder.noise, inputs[name].dtype.name, shape, within)
        try:
            unjudgeable = unjudgeable_in(program, evaluate(program.with_data(inputs), samples=1))
        except IllTyped:  # Some operators refuse values as well as types: an index, say.
            unjudgeable = list(program.outputs)
        if not unjudgeable:
            return inputs
        ancestors = program.ancestors(unjudgeable)
        if not (blamed := [name for name in inputs if name in ancestors]):
            break
    return None


def unjudgeable_in(program: Program, values: Mapping[str, Value]) -> list[str]:
    """Return the nodes whose inputs must be drawn again, or none if these inputs will do.

    They are the nodes that could trap, which would lose the results of the first inputs too, or
    else the outputs with too many unjudged elements.
    """
    if traps := [name for name, v in values.items() if v.left_domain not in (None, *HARMLESS)]:
        return traps
    lost = {name: np.count_nonzero(values[name].unjudged) for name in program.outputs}
    if sum(lost.values()) <= (1 - JUDGED_SHARE) * sum(values[name].unjudged.size for name in lost):
        return []
    return [name for name in lost if lost[name] > (1 - JUDGED_SHARE) * values[name].unjudged.size]
