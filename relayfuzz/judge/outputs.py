"""Compares the engines' outputs with the reference, and with each other."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import combinations

import numpy as np

from relayfuzz.execute.engine import Engine
from relayfuzz.judge.share import JudgedShare
from relayfuzz.judge.verdict import Failure, Symptom
from relayfuzz.program.case import Case
from relayfuzz.program.tensors import Array
from relayfuzz.reference.expectation import Reference
from relayfuzz.reference.value import Value
from relayfuzz.worker.protocol import Outcome

NO_TENSOR = np.zeros((0,) * 17)
"""Stands for the outputs of an engine that gave the wrong number of them."""


def mismatches(
    case: Case, variant: int, reference: Reference, outcomes: Mapping[Engine, Outcome]
) -> Iterator[Failure]:
    """Yield a failure for each wrong output on one set of inputs.

    The quick tolerance is tried first. Only what it rejects gets the full one, which decides.
    """
    outputs = reference.program.outputs
    case = replace(case, program=reference.program, more_inputs=())
    for index, name in enumerate(outputs):
        runs = runs_of(outcomes, variant, index, len(outputs))
        if symptoms(reference.outputs[name], runs):
            expected = reference.with_full_tolerance(name, [x for xs in runs.values() for x in xs])
            yield from failures_in(case, name, expected, runs)


def share_of(variant: int, reference: Reference, outcomes: Mapping[Engine, Outcome]) -> JudgedShare:
    """Return how much of the outputs is judged on one set of inputs, and how far off that is."""
    outputs, share = reference.program.outputs, JudgedShare()
    for index, name in enumerate(outputs):
        runs = runs_of(outcomes, variant, index, len(outputs))
        share += JudgedShare.of(reference.outputs[name], [x for xs in runs.values() for x in xs])
    return share


def failures_in(
    case: Case, output: str, expected: Value, runs: Mapping[Engine, list[Array]]
) -> Iterator[Failure]:
    """Yield a failure for each symptom that the engines show in one output."""
    for symptom, engines in symptoms(expected, runs).items():
        actual = {engine: worst(expected, xs) for engine, xs in runs.items()}
        yield Failure(symptom, case, engines, output=output, expected=expected, actual=actual)


def runs_of(
    outcomes: Mapping[Engine, Outcome], variant: int, index: int, count: int
) -> dict[Engine, list[Array]]:
    """Return output `index` from each engine: its first run, and a later one if that differed."""
    return {
        engine: [
            results[index] if len(results) == count else NO_TENSOR
            for results in (outcome.results[variant], outcome.changed.get(variant))
            if results is not None
        ]
        for engine, outcome in outcomes.items()
    }


def symptoms(
    expected: Value, runs: Mapping[Engine, list[Array]]
) -> dict[Symptom, tuple[Engine, ...]]:
    """Return each symptom that one output shows, with the engines that show it."""
    found: dict[Symptom, tuple[Engine, ...]] = {}
    for engine, xs in runs.items():
        if symptom := symptom_of(expected, xs):
            found[symptom] = (*found.get(symptom, ()), engine)
    if not found and expected.undefined.any():
        for one, other in combinations(runs, 2):
            if (expected.undefined & expected.differs_between(runs[one][0], runs[other][0])).any():
                return {Symptom("undefined", "values"): (one, other)}
    return found


def symptom_of(expected: Value, runs: list[Array]) -> Symptom | None:
    x = worst(expected, runs)
    if not (aspect := wrong_aspect(expected, x)):
        return None
    varies = (
        aspect == "values" and (expected.judged & expected.differs_between(runs[0], runs[-1])).any()
    )
    return Symptom("nondeterministic" if varies else "wrong-result", aspect)


def worst(expected: Value, runs: list[Array]) -> Array:
    """Return the first run that is wrong, or else the last run."""
    return next((x for x in runs[:-1] if wrong_aspect(expected, x)), runs[-1])


def wrong_aspect(expected: Value, x: Array) -> str | None:
    """Return which of `shape`, `dtype` and `values` is wrong first, or None if none is."""
    if x.shape != expected.centre.shape:
        return "shape"
    if x.dtype != expected.dtype:
        return "dtype"
    return "values" if expected.rejects(x).any() else None
