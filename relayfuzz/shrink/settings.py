"""Shrinker passes over how a case is run."""

from collections.abc import Iterator

from relayfuzz.program.case import Case, Run

SEQUENCES = ("passes", "disabled_passes", "schedule")
SETTINGS = (*SEQUENCES, "config", "host_cpu", "opt_level", "targets", "pipeline", "conversion")


def one_input_set(case: Case) -> Iterator[Case]:
    """Yield the case with each of its sets of inputs alone."""
    if case.more_inputs:
        yield from map(case.with_program, case.variants)


def usual_conversion(case: Case) -> Iterator[Case]:
    """Yield the case with the usual conversion. That is the slowest to run, so it is tried last."""
    if case.run.conversion:
        yield case.with_run(conversion="")


def plainer_run(case: Case) -> Iterator[Case]:
    """Yield the case with another setting at its default, or without one pass or schedule step."""
    run, plain = case.run, Run(case.run.backend)
    for setting in SETTINGS:
        if setting != "conversion" and getattr(run, setting) != getattr(plain, setting):
            yield case.with_run(**{setting: getattr(plain, setting)})
    for setting in SEQUENCES:
        items = getattr(run, setting)
        for index in range(len(items)):
            yield case.with_run(**{setting: items[:index] + items[index + 1 :]})
