"""The generator as a Hypothesis strategy.

Hypothesis chooses each step by which a program grows: what it adds, and a seed for that step's
arguments and attributes. So it can shrink a case by deleting steps, and the others stay the same.
To hand it every choice would overflow its buffer, as most draws are rejected and tried again.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from random import Random

from hypothesis import assume
from hypothesis import strategies as st

from relayfuzz.generate.builder import ProgramBuilder
from relayfuzz.generate.config import GeneratorConfig
from relayfuzz.generate.programs import (
    MOTIF_SHARE,
    add_operator,
    drawable,
    finish_case,
    start_builder,
)
from relayfuzz.operators.record import Operator, plainest_first
from relayfuzz.program.case import Case, Run

Growth = Callable[[ProgramBuilder], object]
"""One step by which a program grows: a function that adds an operator or a motif."""

SEEDS = st.integers(0, 2**32)
TRIES = 20
"""The number of attempts to draw the arguments of one step."""


@st.composite
def cases_for(draw: st.DrawFn, config: GeneratorConfig) -> Case:
    """Draw a case within this config."""
    builder = start_builder(Random(draw(SEEDS)), config)
    requested = [config.frontend.operators[name] for name in builder.config.ops]
    # Each step draws both a requested operator and another, since shrinking may make any step the
    # first, and the first must add a requested one. It must draw no more than this: Hypothesis
    # deletes up to five choices in a row, and one of those is the list's own.
    wanted_growths = st.sampled_from(adding_each_of(requested)) if requested else st.none()
    steps = st.tuples(st.booleans(), wanted_growths, st.sampled_from(growths(config)), SEEDS)
    for is_other, wanted, other, seed in draw(
        st.lists(steps, min_size=1, max_size=config.max_nodes)
    ):
        if len(builder.nodes) < config.max_nodes:
            builder.use_random(Random(seed))
            builder.attempt(other if not wanted or (is_other and builder.nodes) else wanted, TRIES)
    assume(builder.nodes)
    builder.use_random(Random(draw(SEEDS)))
    case = finish_case(builder)
    # Each of these shrinks towards the plain choice.
    run = case.run if draw(st.booleans()) else Run(config.backend, config.targets)
    kept = draw(st.sampled_from([0, len(case.more_inputs), len(case.more_inputs)]))
    return replace(case, run=run, more_inputs=case.more_inputs[:kept])


def growths(config: GeneratorConfig) -> list[Growth]:
    """Return what a step may add: any operator, or a motif, repeated to give motifs their share."""
    single, motifs = adding_each_of(drawable(config)), config.frontend.motifs
    count = round(len(single) * MOTIF_SHARE / (1 - MOTIF_SHARE))
    return [*single, *islice(cycle(motifs), max(count, len(motifs)))]


def adding_each_of(ops: list[Operator]) -> list[Growth]:
    """Return a step for each operator. The plainest come first, as Hypothesis shrinks to those."""
    return [partial(add_operator, op=op) for op in plainest_first(ops)]
