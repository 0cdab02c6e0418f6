"""Draws a whole case: the program, its sets of inputs, and how to run it."""

from dataclasses import replace
from functools import partial
from itertools import accumulate
from random import Random

from relayfuzz.errors import BadInput
from relayfuzz.generate.focus import Focus
from relayfuzz.generate.inputs import more_inputs
from relayfuzz.generate.sketch import Sketch
from relayfuzz.operators.construct import Construct
from relayfuzz.operators.draft import Tensor, flip
from relayfuzz.operators.record import Operator
from relayfuzz.program.case import Case

LANGUAGE_SHARE = 0.12
"""Of the programs, those that get constructs. The graph executor takes few of them."""

# Shares of the steps by which a program grows.
MOTIF_SHARE = 0.2
CONSTRUCT_SHARE = 0.5


def rng_for(seed: int, index: int) -> Random:
    """Each program of a campaign has its own stream, so that any lane can draw it."""
    return Random(f"{seed}:{index}")


def drawable(focus: Focus) -> list[Operator]:
    """Return the operators that a program with this focus may have."""
    return focus.frontend.operators_on(focus.backend)


def draw_case(rng: Random, focus: Focus) -> Case:
    sketch = draw_sketch(rng, focus)
    if not sketch.nodes and focus.shunned:  # All that was asked for is known to fail.
        return draw_case(rng, replace(focus, shunned={}))
    if not sketch.nodes:
        raise BadInput("no program can be made of those operators and dtypes; widen the choice")
    return finish_case(sketch)


def finish_case(sketch: Sketch) -> Case:
    """Draw the outputs, the settings and the further inputs of a program that has nodes."""
    program, focus = sketch.program(), sketch.focus
    run = focus.backend.draw_run(sketch.rng, program, focus.targets)
    return Case(program, run, tuple(more_inputs(sketch, program)))


def draw_sketch(rng: Random, focus: Focus) -> Sketch:
    if whole := focus.frontend.draw_whole_program(rng, focus):
        return whole
    sketch = start_sketch(rng, focus)
    size = round(focus.max_nodes ** rng.betavariate(2.2, 1.4))
    has_language = focus.backend.fuzzes_language and constructs_among(drawable(focus))
    grow(sketch, size, with_constructs=bool(has_language) and flip(sketch, LANGUAGE_SHARE))
    return sketch


def start_sketch(rng: Random, focus: Focus) -> Sketch:
    return focus.frontend.start_program(rng, focus) or Sketch(rng, focus)


def constructs_among(ops: list[Operator]) -> list[Construct]:
    return [op for op in ops if isinstance(op, Construct)]


def grow(sketch: Sketch, size: int, *, with_constructs: bool = False) -> None:
    """Add operators and motifs until the program has about `size` nodes."""
    rng, focus = sketch.rng, sketch.focus
    table, motifs, ops = focus.frontend.operators, focus.frontend.motifs, drawable(focus)
    weights = list(accumulate(op.weight for op in ops))
    constructs = constructs_among(ops)
    for _ in range(200 + 20 * size):
        if len(sketch.nodes) >= size:
            return
        if focus.ops and (not sketch.nodes or flip(sketch)):
            sketch.attempt(partial(add_operator, op=table[rng.choice(focus.ops)]))
        elif with_constructs and flip(sketch, CONSTRUCT_SHARE):
            (op,) = rng.choices(constructs, [op.share for op in constructs])
            sketch.attempt(partial(add_operator, op=op))
        elif motifs and size - len(sketch.nodes) > 1 and flip(sketch, MOTIF_SHARE):
            sketch.attempt(rng.choice(motifs))
        else:
            sketch.attempt(partial(add_any_operator, ops=ops, weights=weights), tries=50)


def add_operator(sketch: Sketch, op: Operator) -> Tensor:
    drawn = op.draw(sketch)
    return sketch.apply(op.name, *drawn.args, **drawn.attrs)


def add_any_operator(sketch: Sketch, ops: list[Operator], weights: list[float]) -> Tensor:
    return add_operator(sketch, *sketch.rng.choices(ops, cum_weights=weights))
