"""Draws the passes, the pipeline and the schedule with which a random program runs."""

from collections.abc import Sequence
from random import Random

from relayfuzz.backends.relax.passes import PASSES, misuses
from relayfuzz.backends.relax.schedules import draw_schedule
from relayfuzz.generate.config import GeneratorConfig
from relayfuzz.program.backend import pass_name
from relayfuzz.program.case import Run
from relayfuzz.program.graph import Program

INVITATION_TAKEN = 0.8
"""The chance that a pass is applied to a program with a motif that was built for it."""
MORE_PASSES = (0, 0, 0, 1, 1, 2, 3, 5)
"""The number of further passes, which are chosen at random."""


def draw_run(rng: Random, program: Program, config: GeneratorConfig, invited: Sequence[str]) -> Run:
    return Run(
        config.backend,
        config.targets,
        passes=draw_passes(rng, program, config, invited),
        host_cpu=rng.random() < 0.25,
        pipeline="target" if rng.random() < 0.3 else "",
        schedule=draw_schedule(rng) if rng.random() < 0.5 else (),
    )


def draw_passes(
    rng: Random, program: Program, config: GeneratorConfig, invited: Sequence[str]
) -> tuple[str, ...]:
    """Return passes that are meant for the program, in a random order.

    Those that need a legalised module come after the others, whose patterns it no longer has.
    """
    forms: dict[str, list[str]] = {}
    for name in PASSES:
        if pass_name(name) not in config.left_out and not any(misuses([name], program)):
            forms.setdefault(pass_name(name), []).append(name)
    wanted = [*config.passes, *(name for name in invited if rng.random() < INVITATION_TAKEN)]
    # A pass that loosens the tolerance of the whole program runs only where it is wanted.
    exact = [name for name in forms if not PASSES[name].precision]
    wanted += rng.sample(exact, rng.choice(MORE_PASSES))
    chosen = [rng.choice(forms[name]) for name in dict.fromkeys(wanted) if name in forms]
    rng.shuffle(chosen)
    if rng.random() < 0.8:
        chosen.sort(key=lambda name: "LegalizeOps" in (name, *PASSES[name].after))
    last = [name for name in chosen if PASSES[name].is_last][:1]
    chosen = [name for name in chosen if not PASSES[name].is_last] + last
    return tuple(dict.fromkeys(step for name in chosen for step in (*PASSES[name].after, name)))
