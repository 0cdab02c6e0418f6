"""Shrinker passes over how a case is run."""

from collections.abc import Iterator

from relayfuzz.program.case import Case, Run

SETTINGS = ("passes", "disabled_passes", "config", "host_cpu", "opt_level", "targets")


def one_input_set(case: Case) -> Iterator[Case]:
    """Yield the case with each of its sets of inputs alone."""
    if case.more_inputs:
        yield from map(case.with_program, case.variants)


def plainer_run(case: Case) -> Iterator[Case]:
    """Yield the case with one setting at its default, or one added or disabled pass dropped."""
    run, plain = case.run, Run(case.run.backend)
    for setting in SETTINGS:
        if getattr(run, setting) != getattr(plain, setting):
            yield case.with_run(**{setting: getattr(plain, setting)})
    for setting in ("passes", "disabled_passes"):
        names = getattr(run, setting)
        for dropped in names:
            yield case.with_run(**{setting: tuple(name for name in names if name != dropped)})
