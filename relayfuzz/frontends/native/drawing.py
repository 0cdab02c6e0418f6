"""The kinds of random program that only the native frontend has, and its glue between nodes."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from random import Random

from relayfuzz.frontends.native.dynamic_shapes import DynamicSketch
from relayfuzz.frontends.native.operators.language.dynamic import DYNAMIC
from relayfuzz.frontends.native.undefined import RecklessSketch
from relayfuzz.generate import data
from relayfuzz.generate.focus import Focus
from relayfuzz.generate.programs import add_operator, grow
from relayfuzz.generate.sketch import Sketch
from relayfuzz.operators.draft import Bounds, Rejected, Tensor, refactored
from relayfuzz.program.tensors import Dtypes

# Shares of the programs. The graph executor takes no dynamic one.
UNDEFINED_SHARE = 0.25
DYNAMIC_SHARE = 0.07


def start_dynamic_program(rng: Random, focus: Focus) -> Sketch | None:
    """Return a builder with a dynamic extent, if that was asked for and otherwise now and then."""
    may_draw = focus.backend.fuzzes_language and not focus.ops
    if DYNAMIC in focus.ops or (may_draw and rng.random() < DYNAMIC_SHARE):
        return DynamicSketch(rng, replace(focus, ops=tuple(o for o in focus.ops if o != DYNAMIC)))
    return None


def draw_undefined_program(rng: Random, focus: Focus) -> Sketch | None:
    """Now and then draw a short program with an operator both outside its domain and inside it."""
    # These programs are short, so they are the more common where all must be short.
    share = min(UNDEFINED_SHARE, 2 / focus.max_nodes)
    if not focus.strays or focus.ops or rng.random() >= share:
        return None
    sketch = RecklessSketch(rng, focus)
    grow(sketch, rng.choice([0, 0, 1, 2]))
    ops = [op for op in focus.frontend.operators.values() if op.strays]

    def leave_domain(sketch: Sketch) -> None:
        op = rng.choice(ops)
        sketch.style = data.wild
        if not sketch.values[add_operator(sketch, op).name].left_domain:
            raise Rejected
        sketch.style = data.ordinary
        sketch.attempt(partial(add_operator, op=op), tries=8)

    sketch.attempt(leave_domain, tries=20)
    return sketch if sketch.nodes else None


def adapt(
    sketch: Sketch, x: Tensor, dtypes: Dtypes, ranks: Sequence[int], within: Bounds | None
) -> Tensor:
    """Cast, clip and reshape the tensor until it fits."""
    if x.dtype not in dtypes:
        x = sketch.apply("cast", x, dtype=sketch.dtype(dtypes))
    if within and not sketch.lies(x.name, within):
        x = sketch.apply("clip", x, a_min=float(within[0]), a_max=float(within[1]))
    if x.rank not in ranks:
        if not (rank := sketch.rng.choice(ranks)):
            raise Rejected
        x = sketch.apply("reshape", x, newshape=refactored(sketch, x.size, rank))
    return x
