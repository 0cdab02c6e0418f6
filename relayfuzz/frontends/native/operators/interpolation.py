"""Reads an axis between its elements. Resizing and sampling share this."""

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
"""The whole coordinates that are read, each with its weight."""


def taps_at(at: Array, method: str, rounding: str = "round", alpha: float = -0.5) -> Taps:
    if method.startswith("nearest"):
        return [(NEAREST[rounding](at), np.ones(at.shape))]
    if method.endswith("linear"):
        return [(tap, 1 - np.abs(at - tap)) for tap in (np.floor(at), np.floor(at) + 1)]
    taps = [np.floor(at) + offset for offset in range(-1, 3)]
    return [(tap, cubic_weight(np.abs(at - tap), alpha)) for tap in taps]


def cubic_weight(t: Array, alpha: float) -> Array:
    """Keys's kernel, at a distance of two or less."""
    near = (alpha + 2) * t**3 - (alpha + 3) * t**2 + 1
    return np.asarray(np.where(t <= 1, near, alpha * (t**3 - 5 * t**2 + 8 * t - 4)))


def clamped(tap: Array, extent: int) -> Array:
    return np.asarray(np.clip(np.nan_to_num(tap), 0, extent - 1), "int64")


def blur_of(extent: int) -> float:
    """How far from its true place float32 may put a coordinate, with room to spare."""
    return 1e-4 + 4e-6 * extent


def clear_of_jumps(at: Array, extent: int, rounding: str) -> Array:
    nearest = NEAREST[rounding]
    return np.asarray(nearest(at - blur_of(extent)) == nearest(at + blur_of(extent)))


def coordinate_error(x: Array, method: str) -> float:
    """An ulp of a coordinate moves the result by this many ulps of 1, at the steepest slope."""
    if method.startswith("nearest"):
        return 0.0
    return float(np.abs(x).max(initial=0) * (1 + max(x.shape[1:]) / 4))
