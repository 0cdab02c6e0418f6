"""The generator as a Hypothesis strategy.

Hypothesis chooses each step by which a program grows: what it adds, and a seed for that step's
arguments and attributes. So it can shrink a case by deleting steps, and the others stay the same.
To hand it every choice would overflow its buffer, as most draws are rejected and tried again.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random

from hypothesis import assume
from hypothesis import strategies as st

from relayfuzz.generate.builder import ProgramBuilder
from relayfuzz.generate.config import GeneratorConfig
from relayfuzz.generate.programs import add_operator, drawable, finish_case, start_builder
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
    others = growths(config)
    # Each step draws both a requested operator and another, since shrinking may make any step the
    # first, and the first must add a requested one.
    steps = st.tuples(
        st.booleans(), adding_one_of(requested) if requested else st.none(), others, SEEDS
    )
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


def growths(config: GeneratorConfig) -> st.SearchStrategy[Growth]:
    """Return a strategy for what a step adds: any operator, or one time in five a motif."""
    single, motifs = adding_one_of(drawable(config)), st.sampled_from(config.frontend.motifs)
    return st.integers(0, 4).flatmap(lambda number: motifs if number == 4 else single)


def adding_one_of(ops: list[Operator]) -> st.SearchStrategy[Growth]:
    """Return a strategy for a step that adds one of these operators.

    The plainest come first, because Hypothesis shrinks towards the first.
    """
    return st.sampled_from(plainest_first(ops)).map(lambda op: partial(add_operator, op=op))
