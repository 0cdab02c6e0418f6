"""What a model should give, and how far rounding may move that.

The model is run again a few times, with a few ulps of jitter at each layer. So few runs say little
of any one element, so the largest movement anywhere in an output is allowed to all of it.
"""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from relayfuzz.worker.check import families
from relayfuzz.worker.check.graph import Graph, Watcher
from relayfuzz.worker.check.messages import Expected, Layer, Refusal

MARGIN = 4.0
"""The tolerance is this many times the movement that jitter caused."""
ULPS = 8.0
"""The ulps of its own size that an element may move by before it widens the shared tolerance.

This keeps one huge element from loosening the tolerance of the others.
"""
WEIGHT_SIZE = 2**13
"""The size from which a constant counts as a weight, and gets no jitter.

Jitter on what it multiplies is enough, and is cheaper.
"""


class UnjudgedValues(Watcher):
    """A watcher that finds the values which depend on chance or on a NaN.

    TVM need not preserve a NaN.
    """

    def __init__(self, constants: set[str]) -> None:
        self.names: set[str] = set()
        self.constants = constants

    def after(self, layer: Layer, args: list[Any], results: list[Any]) -> None:
        computed = [x for name, x in zip(layer.args, args) if name not in self.constants]
        has_nan = any(is_float(x) and np.isnan(x).any() for x in computed)
        if layer.random or has_nan or self.names.intersection(layer.args):
            self.names.update(layer.results)


class Jitter(Watcher):
    """A watcher that moves the arguments and results of each layer that rounds by a few ulps."""

    def __init__(self, constants: set[str], seed: int) -> None:
        self.constants = constants
        self.rng = np.random.default_rng(seed)
        draws = self.rng.random(65521, "float32") - 0.5
        self.pool = draws + np.copysign(0.5, draws)

    def noise(self, like: Any, ulps: float) -> Any:
        """Return a relative error for each element: either sign, and half to all of `ulps`."""
        draws = np.resize(np.roll(self.pool, self.rng.integers(len(self.pool))), like.shape)
        return draws.astype(like.dtype, copy=False) * (ulps * np.finfo(like.dtype).eps)

    def before(self, layer: Layer, args: list[Any]) -> list[Any]:
        if not args or not families.rounds(layer):
            return args
        ulps = max(math.sqrt(families.product_terms(layer, args)) / 2, 2)
        count = 1 if families.has_scale_arguments(layer) else len(args)
        moved = [
            np.asarray(x * (1 + self.noise(x, ulps)), x.dtype)
            if is_float(x) and not (name in self.constants and x.size >= WEIGHT_SIZE)
            else x
            for name, x in zip(layer.args, args[:count])
        ]
        return moved + args[count:]

    def after(self, layer: Layer, args: list[Any], results: list[Any]) -> None:
        for y in results if families.rounds(layer) else ():
            if is_float(y):
                size = np.maximum(np.abs(y), float(families.is_of(families.NEAR_ONE, layer)))
                ulps = 2 + families.like_terms(layer, args, y) / 16
                np.add(y, size * self.noise(y, ulps), out=y, where=np.isfinite(y))


@np.errstate(all="ignore")
def expected(graph: Graph) -> list[Expected]:
    """Return each output by the reference, with its tolerance and its unjudged elements."""
    unjudged = UnjudgedValues(set(graph.constants))
    centres = [np.array(y) for y in graph.run(unjudged)]
    unsure = [
        np.asarray(name in unjudged.names) | ~np.isfinite(y)
        for name, y in zip(graph.outputs, centres)
    ]
    movement = [0.0] * len(centres)
    for seed in range(2 if graph.elements > 2**20 else 12):
        for i, (centre, y) in enumerate(zip(centres, run_with_jitter(graph, seed, len(centres)))):
            if y is None or y.shape != centre.shape:
                unsure[i] = np.ones(centre.shape, bool)
            elif not is_float(centre):
                unsure[i] = unsure[i] | (y != centre)
            else:
                unsure[i] = unsure[i] | ~np.isfinite(y)
                excess = np.abs(y - centre) - relative_error(centre) * np.abs(centre)
                movement[i] = max(movement[i], float(np.max(excess, initial=0, where=~unsure[i])))
    return [with_tolerance(*output) for output in zip(centres, unsure, movement)]


def run_with_jitter(graph: Graph, seed: int, count: int) -> list[Any]:
    """Return the outputs of a run with jitter, or `count` times None if jitter makes it fail."""
    try:
        return graph.run(Jitter(set(graph.constants), seed))
    except (RuntimeError, IndexError, Refusal):  # Rounding decided a shape or an index.
        return [None] * count


def with_tolerance(centre: Any, unsure: Any, movement: float) -> Expected:
    """Return an output with its tolerance, given the largest movement that jitter caused.

    If the tolerance exceeds the output's largest value, none of the output is judged.
    """
    if not is_float(centre):
        return Expected(centre, np.asarray(unsure))
    absolute = MARGIN * movement + float(np.finfo(centre.dtype).tiny)
    swamped = 0 < np.max(np.abs(centre), initial=0, where=~unsure) < absolute
    return Expected(centre, np.asarray(unsure | swamped), absolute, MARGIN * relative_error(centre))


def relative_error(x: Any) -> float:
    """Return `ULPS` as a relative error in the dtype of `x`."""
    return ULPS * float(np.finfo(x.dtype).eps)


def is_float(x: Any) -> bool:
    return bool(x.dtype.kind == "f")
