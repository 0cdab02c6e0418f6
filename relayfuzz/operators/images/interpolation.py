"""Interpolation along one axis, which resizing and sampling share."""

from collections.abc import Callable
from typing import Literal

import numpy as np

from relayfuzz.program.tensors import Array

Rounding = Literal["round", "floor", "ceil", "round_prefer_floor", "round_prefer_ceil"]

NEAREST: dict[str, Callable[[Array], Array]] = {
    "round": np.round,
    "floor": np.floor,
    "ceil": np.ceil,
    "round_prefer_floor": lambda at: np.ceil(at - 0.5),
    "round_prefer_ceil": lambda at: np.floor(at + 0.5),
}

Taps = list[tuple[Array, Array]]
"""Each tap is a whole coordinate to read, with its weight."""


def taps_at(at: Array, method: str, rounding: str = "round", alpha: float = -0.5) -> Taps:
    if method.startswith("nearest"):
        return [(NEAREST[rounding](at), np.ones(at.shape))]
    if method.endswith("linear"):
        return [(tap, 1 - np.abs(at - tap)) for tap in (np.floor(at), np.floor(at) + 1)]
    taps = [np.floor(at) + offset for offset in range(-1, 3)]
    return [(tap, cubic_weight(np.abs(at - tap), alpha)) for tap in taps]


def cubic_weight(t: Array, alpha: float) -> Array:
    """Return Keys's cubic kernel at a distance `t` of two or less."""
    near = (alpha + 2) * t**3 - (alpha + 3) * t**2 + 1
    return np.asarray(np.where(t <= 1, near, alpha * (t**3 - 5 * t**2 + 8 * t - 4)))


def clamp_tap(tap: Array, extent: int) -> Array:
    return np.asarray(np.clip(np.nan_to_num(tap), 0, extent - 1), "int64")


def weighted_mean(rows: Array, taps: Taps) -> Array:
    """Return the taps' mean along the last axis. A tap outside it reads the nearer end."""
    total = sum(rows[..., clamp_tap(tap, rows.shape[-1])] * weight for tap, weight in taps)
    return np.asarray(total / sum(weight for _, weight in taps))


def coordinate_tolerance(extent: int) -> float:
    """Return how far from its true place float32 may put a coordinate, with room to spare."""
    return 1e-4 + 4e-6 * extent


def clear_of_jumps(at: Array, extent: int, rounding: str) -> Array:
    nearest = NEAREST[rounding]
    return np.asarray(
        nearest(at - coordinate_tolerance(extent)) == nearest(at + coordinate_tolerance(extent))
    )


def coordinate_error(x: Array, method: str) -> float:
    """Return the most that an ulp of a coordinate moves the result, in ulps of 1."""
    if method.startswith("nearest"):
        return 0.0
    return float(np.abs(x).max(initial=0) * (1 + max(x.shape[1:]) / 4))
