"""Random contents for inputs and constants."""

import math
from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from relayfuzz.operators.draft import Bounds
from relayfuzz.program.tensors import BOOL, FLOATS, Array, Shape, extremes

Style = Callable[[Generator, str, Shape, Bounds | None], Array]
"""A function that returns random data of a dtype and shape, given optional bounds."""

SMALL = 100


def ordinary(noise: Generator, dtype: str, shape: Shape, within: Bounds | None) -> Array:
    """Return modest values, which a long program can compute with."""
    if dtype in FLOATS and noise.random() < 0.7:
        low, high = within or (-4, 4)
        return np.asarray(noise.uniform(low, high, shape), dtype)
    reach = 9 if np.dtype(dtype).itemsize == 1 or dtype in FLOATS else int(noise.choice([9, 60]))
    return whole_numbers(noise, dtype, shape, within or (-reach, reach))


def tied(noise: Generator, dtype: str, shape: Shape, within: Bounds | None) -> Array:
    """Return few distinct values, since only ties tell `<` from `<=`."""
    return whole_numbers(noise, dtype, shape, within or (-2, 2))


def whole_numbers(noise: Generator, dtype: str, shape: Shape, within: Bounds) -> Array:
    """Return whole numbers within the bounds, or floats if the bounds hold fewer than two."""
    lowest, highest = extremes(dtype)
    low, high = math.ceil(max(within[0], lowest)), math.floor(min(within[1], highest))
    if low >= high and dtype in FLOATS:
        return np.asarray(noise.uniform(*within, shape), dtype)
    if low > high:  # Negative values were asked of an unsigned dtype.
        low, high = 1, min(9, int(highest))
    wide = np.uint64 if low >= 0 else np.int64
    return np.asarray(noise.integers(low, high, shape, wide, endpoint=True)).astype(dtype)


def boundary(noise: Generator, dtype: str, shape: Shape, within: Bounds | None) -> Array:
    """Return ordinary values, with some or all of them replaced by edge values of the dtype."""
    edges = edges_within(dtype, within)
    if edges.size and noise.random() < 0.3:
        return np.full(shape, noise.choice(edges), dtype)
    return sprinkle(noise, ordinary(noise, dtype, shape, within), edges, 0.4)


def one_edge(noise: Generator, dtype: str, shape: Shape, within: Bounds | None) -> Array:
    """Return ordinary values, with a few replaced by one extreme value.

    A program that overflows at the highest value may still be judged at the lowest.
    """
    edges = noise.permutation(edges_within(dtype, within))
    far = edges[np.abs(edges.astype("float64")) > SMALL][:1]
    share = max(0.08, 2 / max(math.prod(shape), 1))
    return sprinkle(noise, ordinary(noise, dtype, shape, within), far, share)


def special(noise: Generator, dtype: str, shape: Shape, within: Bounds | None) -> Array:
    """Return ordinary values mixed with zeros, ones and halves, which overflow nothing."""
    edges = edges_within(dtype, within)
    near = edges[np.abs(edges.astype("float64")) <= SMALL]
    return sprinkle(noise, ordinary(noise, dtype, shape, within), near, 0.3)


def sprinkle(noise: Generator, plain: Array, edges: Array, share: float) -> Array:
    """Return `plain` with about this share of its elements replaced by random `edges`."""
    if not edges.size:
        return plain
    return np.where(noise.random(plain.shape) < share, noise.choice(edges, plain.shape), plain)


def edges_within(dtype: str, within: Bounds | None) -> Array:
    low, high = within or (-math.inf, math.inf)
    return np.array([edge for edge in edges_of(dtype) if low <= edge <= high], dtype)


def edges_of(dtype: str) -> list[float]:
    """Return the dtype's edge values: its extremes, and small special values such as 0 and 1."""
    lowest, highest = extremes(dtype)
    if dtype in BOOL:
        return [0, 1]
    if dtype in FLOATS:
        halves = [0.5, -0.5, 1.5, 2.5, -2.5]
        return [lowest, highest, math.inf, -math.inf, 0.0, -0.0, 1, -1, 1e-3, 100, -100, *halves]
    near = [lowest, lowest, lowest + 1, -1, 0, 1, highest // 2 + 1, highest - 1, highest]
    return [edge for edge in near if edge >= lowest]


def wild(noise: Generator, dtype: str, shape: Shape, within: Bounds | None) -> Array:
    """Return whole numbers that ignore the bounds, and so an operator's domain."""
    return whole_numbers(noise, dtype, shape, (0, 1000) if noise.random() < 0.7 else (-1000, 1000))
