"""The kinds of random program that only the native frontend has, and how it adapts a tensor."""

from collections.abc import Sequence
from functools import partial
from random import Random

from relayfuzz.frontends.native.undefined import UndefinedBuilder
from relayfuzz.generate import data
from relayfuzz.generate.builder import ProgramBuilder
from relayfuzz.generate.config import GeneratorConfig
from relayfuzz.generate.dynamic_shapes import (
    DynamicShapeBuilder,
    SymbolicShapeBuilder,
    start_dynamic,
)
from relayfuzz.generate.programs import add_operator, grow
from relayfuzz.operators.draft import Bounds, Rejected, Tensor, shape_of_size
from relayfuzz.program.tensors import Dtypes

UNDEFINED_SHARE = 0.25


def start_dynamic_program(rng: Random, config: GeneratorConfig) -> ProgramBuilder | None:
    """Return a builder with a dynamic extent, if that was asked for and otherwise now and then."""
    kind = DynamicShapeBuilder if config.backend.has_unnamed_extents else SymbolicShapeBuilder
    return start_dynamic(kind, rng, config)


def draw_undefined_program(rng: Random, config: GeneratorConfig) -> ProgramBuilder | None:
    """Now and then draw a short program with an operator both outside its domain and inside it."""
    # These programs are short, so they are more common when `max_nodes` is small.
    share = min(UNDEFINED_SHARE, 2 / config.max_nodes)
    if not config.leaves_domain or config.ops or config.passes or rng.random() >= share:
        return None
    builder = UndefinedBuilder(rng, config)
    grow(builder, rng.choice([0, 0, 1, 2]))
    ops = [op for op in config.frontend.operators.values() if op.leaves_domain]

    def leave_domain(builder: ProgramBuilder) -> None:
        op = rng.choice(ops)
        builder.style = data.wild
        if not builder.values[add_operator(builder, op).name].left_domain:
            raise Rejected
        builder.style = data.ordinary
        builder.attempt(partial(add_operator, op=op), tries=8)

    builder.attempt(leave_domain, tries=20)
    return builder if builder.nodes else None


def adapt(
    builder: ProgramBuilder, x: Tensor, dtypes: Dtypes, ranks: Sequence[int], within: Bounds | None
) -> Tensor:
    """Return the tensor cast, clipped and reshaped to fit the dtypes, bounds and ranks."""
    if x.dtype not in dtypes:
        x = builder.apply("cast", x, dtype=builder.dtype(dtypes))
    if within and not builder.is_within(x.name, within):
        x = builder.apply("clip", x, a_min=float(within[0]), a_max=float(within[1]))
    if x.rank not in ranks:
        if not (rank := builder.rng.choice(ranks)):
            raise Rejected
        x = builder.apply("reshape", x, newshape=shape_of_size(builder, x.size, rank))
    return x
