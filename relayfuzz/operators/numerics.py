"""Facts of finite arithmetic that the records of Relay and of PyTorch both state."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from relayfuzz.program.tensors import INTEGERS, Array, bit_width, extremes, is_float, is_integer


def cast_defined(x: Array, *, dtype: str) -> Any:
    """Integers wrap, but a float outside the range of an integer dtype has no defined value."""
    if not is_float(x) or dtype not in INTEGERS:
        return True
    lowest, highest = extremes(dtype)
    whole = np.trunc(x.astype("float64"))
    return (whole >= float(lowest)) & (whole < float(highest + 1))


def abs_defined(x: Array) -> Any:
    """The lowest signed integer has no opposite."""
    return (np.abs(x) >= 0) | (not is_integer(x))


def shift_defined(x: Array, amount: Array) -> Array:
    return (amount >= 0) & (amount < min(bit_width(x), bit_width(amount)))


def remainder_magnitude(x: Array, *divisor: Array, **attrs: Any) -> Any:
    """A remainder may be computed as x - whole(x / y) * y, which rounds at the size of x."""
    return np.abs(x.astype("float64"))


def reduced_terms(args: Sequence[Array], result: Array) -> int:
    return args[0].size // max(result.size, 1)


def exponent_sizes(factors: Array) -> Array:
    """By how many powers of two each factor may move a product, up or down."""
    return np.asarray(np.abs(np.log2(np.abs(np.where(factors == 0, 1, factors).astype("float64")))))


def exponent_room(dtype: str) -> float:
    """Factors whose `exponent_sizes` add up to less may be multiplied in any order."""
    return float(np.log2(float(extremes(dtype)[1])) - 2)


def untied_places(x: Array, axis: int, ascending: bool) -> Array:
    """The places of the sorted order whose value no neighbour shares."""
    rows = np.sort(np.moveaxis(x, axis, -1))[..., :: 1 if ascending else -1]
    differs = rows[..., 1:] != rows[..., :-1]
    alone = np.ones(rows.shape, bool)
    alone[..., 1:] &= differs
    alone[..., :-1] &= differs
    return np.moveaxis(alone, -1, axis)


def never_falls(rows: Array) -> bool:
    return bool((rows[..., :-1] <= rows[..., 1:]).all())
