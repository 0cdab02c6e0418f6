"""Facts of finite-precision arithmetic that the Relay and PyTorch operator records share."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from relayfuzz.operators.record import Accuracy
from relayfuzz.program.tensors import INTEGERS, Array, bit_width, extremes, is_float, is_integer


def cast_defined(x: Array, *, dtype: str) -> Any:
    """Return where a cast is defined.

    Integers wrap, but a float outside the range of an integer dtype has no defined value.
    """
    if not is_float(x) or dtype not in INTEGERS:
        return True
    lowest, highest = extremes(dtype)
    whole = np.trunc(x.astype("float64"))
    return (whole >= float(lowest)) & (whole < float(highest + 1))


def abs_defined(x: Array) -> Any:
    """Return where `abs` is defined: everywhere but at the lowest signed integer."""
    return (np.abs(x) >= 0) | (not is_integer(x))


def shift_defined(x: Array, amount: Array) -> Array:
    """Return where the shift amount is not negative, and less than both bit widths."""
    return (amount >= 0) & (amount < min(bit_width(x), bit_width(amount)))


def remainder_magnitude(x: Array, *divisor: Array, **attrs: Any) -> Any:
    """Return `abs(x)`, the size at which a remainder computed as x - whole(x / y) * y rounds."""
    return np.abs(x.astype("float64"))


def reduced_terms(args: Sequence[Array], result: Array) -> int:
    """Return how many elements a reduction combines into each element of its result."""
    return args[0].size // max(result.size, 1)


def longest_axis(args: Sequence[Array], result: Array) -> int:
    """Return a bound on the terms of an operator that accumulates along one axis."""
    return max(args[0].shape, default=1)


def layer_terms(args: Sequence[Array], result: Array) -> int:
    """Return a bound on the terms of a layer normalisation, whose weight has one for each."""
    return args[1].size if len(args) > 1 else result.size


SOFTMAX: dict[str, Any] = {
    "accuracy": Accuracy.ROUNDED,
    "terms": lambda args, result: 32 + 2 * longest_axis(args, result),
    "magnitude": lambda x, **attrs: 1 / max([*x.shape, 1]),
    "takes_mask": True,
}
"""The fields of a softmax's record that say how it rounds.

The error of a probability is relative, down to the size of an even share. An error of some ulps of
1 in each would add up, over a long sequence, to more than the faults that are to be found.
"""


def exponent_sizes(factors: Array) -> Array:
    """Return by how many powers of two each factor may move a product, up or down."""
    return np.asarray(np.abs(np.log2(np.abs(np.where(factors == 0, 1, factors).astype("float64")))))


def exponent_room(dtype: str) -> float:
    """Return the sum of `exponent_sizes` below which factors may be multiplied in any order."""
    return float(np.log2(float(extremes(dtype)[1])) - 2)


def untied_places(x: Array, axis: int, ascending: bool) -> Array:
    """Return a mask of the positions in sorted order whose value is not tied with another."""
    rows = np.sort(np.moveaxis(x, axis, -1))[..., :: 1 if ascending else -1]
    differs = rows[..., 1:] != rows[..., :-1]
    alone = np.ones(rows.shape, bool)
    alone[..., 1:] &= differs
    alone[..., :-1] &= differs
    return np.moveaxis(alone, -1, axis)


def is_sorted(rows: Array) -> bool:
    """Return whether every row is sorted in ascending order, with ties allowed."""
    return bool((rows[..., :-1] <= rows[..., 1:]).all())
