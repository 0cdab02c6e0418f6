"""Draws a whole case: the program, its sets of inputs, and how to run it."""

from dataclasses import replace
from functools import partial
from itertools import accumulate
from random import Random

from relayfuzz.errors import BadInput
from relayfuzz.generate.builder import ProgramBuilder
from relayfuzz.generate.config import GeneratorConfig
from relayfuzz.generate.inputs import more_inputs
from relayfuzz.operators.construct import Construct
from relayfuzz.operators.draft import Motif, Tensor, coin_flip, invited_by
from relayfuzz.operators.record import Operator
from relayfuzz.program.case import Case

# Shares of the steps by which a program grows.
MOTIF_SHARE = 0.2
CONSTRUCT_SHARE = 0.5


def rng_for(seed: int, index: int) -> Random:
    """Return the random stream of one program of a campaign, so that any worker can draw it."""
    return Random(f"{seed}:{index}")


def drawable(config: GeneratorConfig) -> list[Operator]:
    """Return the operators that a program with this config may have."""
    ops = config.frontend.operators_on(config.backend)
    return [op for op in ops if op.name not in config.left_out]


def draw_case(rng: Random, config: GeneratorConfig) -> Case:
    """Return a random case. Raises `BadInput` if the config allows no program."""
    builder = draw_builder(rng, config)
    if not builder.nodes and config.avoided:  # All that was asked for is known to fail.
        return draw_case(rng, replace(config, avoided={}))
    if not builder.nodes:
        raise BadInput("no program can be made of those operators and dtypes; widen the choice")
    return finish_case(builder)


def finish_case(builder: ProgramBuilder) -> Case:
    """Draw the outputs, the settings and the further inputs of a program that has nodes."""
    program, config = builder.program(), builder.config
    run = config.backend.draw_run(builder.rng, program, config, builder.invited)
    conversion = config.frontend.draw_conversion(builder.rng, program, config.backend)
    run = replace(run, conversion=conversion)
    return Case(program, run, tuple(more_inputs(builder, program)))


def draw_builder(rng: Random, config: GeneratorConfig) -> ProgramBuilder:
    """Return a builder that holds a random program, whose outputs are not yet chosen."""
    if whole := config.frontend.draw_whole_program(rng, config):
        return whole
    builder = start_builder(rng, config)
    size = round(config.max_nodes ** rng.betavariate(2.2, 1.4))
    has_language = any(op.share for op in constructs_among(drawable(config)))
    share = config.backend.language_share
    grow(builder, size, with_constructs=has_language and coin_flip(builder, share))
    return builder


def start_builder(rng: Random, config: GeneratorConfig) -> ProgramBuilder:
    """Return an empty builder: the frontend's special one, or else the usual one."""
    return config.frontend.start_program(rng, config) or ProgramBuilder(rng, config)


def constructs_among(ops: list[Operator]) -> list[Construct]:
    return [op for op in ops if isinstance(op, Construct)]


def grow(builder: ProgramBuilder, size: int, *, with_constructs: bool = False) -> None:
    """Add operators and motifs until the program has about `size` nodes."""
    rng, config = builder.rng, builder.config
    table, motifs, ops = config.frontend.operators, config.frontend.motifs, drawable(config)
    weights = list(accumulate(op.frequency for op in ops))
    constructs = constructs_among(ops)
    aimed = [motif for motif in motifs if not set(config.passes).isdisjoint(invited_by(motif))]
    for _ in range(200 + 20 * size):
        if len(builder.nodes) >= size:
            return
        if aimed and coin_flip(builder, MOTIF_SHARE if builder.invited else 0.98):
            add_motif(builder, rng.choice(aimed))
        elif config.ops and (not builder.nodes or coin_flip(builder)):
            builder.attempt(partial(add_operator, op=table[rng.choice(config.ops)]))
        elif with_constructs and coin_flip(builder, CONSTRUCT_SHARE):
            (op,) = rng.choices(constructs, [op.share for op in constructs])
            builder.attempt(partial(add_operator, op=op))
        elif motifs and size - len(builder.nodes) > 1 and coin_flip(builder, MOTIF_SHARE):
            add_motif(builder, rng.choice(motifs))
        else:
            builder.attempt(partial(add_any_operator, ops=ops, weights=weights), tries=50)


def add_motif(builder: ProgramBuilder, motif: Motif) -> None:
    """Try to add a motif, and note the passes that it was built for."""
    if builder.attempt(motif):
        builder.invited += invited_by(motif)


def add_operator(builder: ProgramBuilder, op: Operator) -> Tensor:
    """Add a node of this operator, with random arguments and attributes."""
    drawn = op.draw(builder)
    return builder.apply(op.name, *drawn.args, **drawn.attrs)


def add_any_operator(builder: ProgramBuilder, ops: list[Operator], weights: list[float]) -> Tensor:
    """Add a node of a random operator. The weights are cumulative."""
    return add_operator(builder, *builder.rng.choices(ops, cum_weights=weights))
