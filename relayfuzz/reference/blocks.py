"""Computes with large tensors a block at a time, so that no intermediate value leaves the cache."""

from collections.abc import Callable
from typing import Any

import numpy as np

from relayfuzz.program.tensors import Array

LARGE = 2**17
"""A tensor of more elements than this is worth the cost of a loop over blocks."""
BLOCK = 2**14


def blockwise(function: Callable[..., Any], *args: Array, dtype: str = "float64") -> Array:
    """Return `function(*args)`, for an elementwise function whose result has this dtype.

    The first argument has the shape of the result.
    """
    if args[0].size <= LARGE:
        return np.asarray(function(*args))
    result = np.empty(args[0].shape, dtype)
    modes: Any = [["writeonly"], *[["readonly"]] * len(args)]
    with np.nditer([result, *args], ["external_loop", "buffered"], modes, buffersize=BLOCK) as walk:
        for block, *operands in walk:
            block[...] = function(*operands)
    return result
