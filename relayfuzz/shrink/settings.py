"""Passes over how a case is run."""

from collections.abc import Iterator

from relayfuzz.program.case import Case, Run

SETTINGS = ("passes", "disabled_passes", "config", "host_cpu", "opt_level", "targets")


def one_input_set(case: Case) -> Iterator[Case]:
    if case.more_inputs:
        yield from map(case.with_program, case.variants)


def plainer_run(case: Case) -> Iterator[Case]:
    run, plain = case.run, Run(case.run.backend)
    for setting in SETTINGS:
        if getattr(run, setting) != getattr(plain, setting):
            yield case.with_run(**{setting: getattr(plain, setting)})
    for setting in ("passes", "disabled_passes"):
        names = getattr(run, setting)
        for dropped in names:
            yield case.with_run(**{setting: tuple(name for name in names if name != dropped)})
