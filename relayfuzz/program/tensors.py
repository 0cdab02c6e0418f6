"""The dtypes, and the size that a tensor may have."""

import hashlib
import math
from collections.abc import Sequence
from typing import Any

import ml_dtypes
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Shape = tuple[int, ...]
Dtypes = tuple[str, ...]

BOOL = ("bool",)
SIGNED = ("int8", "int16", "int32", "int64")
UNSIGNED = ("uint8", "uint16", "uint32", "uint64")
BFLOAT16 = "bfloat16"
"""NumPy knows this name once ml_dtypes is imported."""
FLOATS = ("float16", BFLOAT16, "float32", "float64")
INTEGERS = SIGNED + UNSIGNED
NUMBERS = INTEGERS + FLOATS
DTYPES = BOOL + NUMBERS
NUMPY_DTYPES = tuple(dtype for dtype in DTYPES if dtype != BFLOAT16)
"""The dtypes that NumPy itself has, and that every frontend takes."""

MAX_RANK = 16
MAX_ELEMENTS = 2**26


class IllTyped(Exception):
    """An operator does not take these arguments or attributes."""


def require(condition: object, complaint: str) -> None:
    """Raise `IllTyped` with the complaint unless the condition holds."""
    if not condition:
        raise IllTyped(complaint)


def require_size(shape: Sequence[int]) -> None:
    """Raise `IllTyped` if the shape is past the limits. Call it before allocating a tensor."""
    if len(shape) > MAX_RANK:
        raise IllTyped(f"rank {len(shape)} is past the limit of {MAX_RANK}")
    if min(shape, default=0) < 0:
        raise IllTyped(f"shape {list(shape)} has a negative extent")
    if math.prod(filter(None, shape)) > MAX_ELEMENTS:
        raise IllTyped(f"shape {list(shape)} is past the limit of {MAX_ELEMENTS:,} elements")


def is_float(x: Array) -> bool:
    return x.dtype.kind == "f" or is_bfloat16(x)


def is_bfloat16(x: Array) -> bool:
    return x.dtype.type is ml_dtypes.bfloat16


def float_limits(dtype: str | np.dtype[Any]) -> np.finfo[Any]:
    """Return `np.finfo` of any float dtype. NumPy's own refuses bfloat16."""
    return ml_dtypes.finfo(dtype)  # type: ignore[no-untyped-call]


def is_integer(x: Array) -> bool:
    return x.dtype.kind in "iu"


def bit_width(x: Array) -> int:
    return 8 * x.dtype.itemsize


def extremes(dtype: str) -> tuple[float, float]:
    """Return the lowest and the highest finite value of a dtype."""
    if dtype in FLOATS:
        return float(float_limits(dtype).min), float(float_limits(dtype).max)
    if dtype in INTEGERS:
        return np.iinfo(dtype).min, np.iinfo(dtype).max
    return 0, 1


def seeded(dtype: str, shape: Shape, seed: int) -> Array:
    """Return the values that `seed: N` stands for in a case file. They must never change.

    They are made from raw bits: NumPy promises a stable stream of those from PCG64, but not from
    its distributions.
    """
    bits = np.random.PCG64(seed).random_raw(math.prod(shape)).reshape(shape)
    unit = (bits >> np.uint64(11)) / 2.0**53
    if dtype in FLOATS:
        return np.asarray(8 * unit - 4, dtype)
    if dtype in BOOL:
        return np.asarray(unit < 0.5)
    return np.asarray(np.floor(17 * unit) - (8 if dtype in SIGNED else 0), dtype)


def written(x: Array) -> Any:
    """Return the tensor as nested lists of Python numbers, each in its shortest exact form."""
    if not is_float(x):
        return x.tolist()
    with np.errstate(over="ignore", invalid="ignore"):
        best = wide = x.astype("float64")
        # NumPy finds the shortest text only for its own floats.
        forms = (np.char.mod(f"%.{digits}g", wide) for digits in (4, 3, 2, 1))
        for text in forms if is_bfloat16(x) else [x.astype(str)]:
            short = text.astype("float64")
            best = np.where(short.astype(x.dtype) == x, short, best)
    return best.tolist()


def is_bulky(x: Array) -> bool:
    """Return whether the tensor is too large to write inline, and so goes in a data file."""
    return x.size > 256


def digest(x: Array) -> bytes:
    """Return a hash of the tensor's dtype, shape and values."""
    hashed = hashlib.sha256(f"{x.dtype} {x.shape}".encode())
    hashed.update(x.ravel().view("uint8").data)
    return hashed.digest()
