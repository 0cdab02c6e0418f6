"""The types of attributes that several families share, and their checks against a tensor."""

from dataclasses import replace
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from relayfuzz.operators.axes import checked_axes as checked_axes
from relayfuzz.operators.axes import checked_axis as checked_axis
from relayfuzz.operators.record import Operator
from relayfuzz.program.tensors import Array, extremes, is_float, require

Dtype = Literal[
    "bool",
    "int8", "int16", "int32", "int64",
    "uint8", "uint16", "uint32", "uint64",
    "float16", "bfloat16", "float32", "float64",
]  # fmt: skip

IndexDtype = Literal["int32", "int64"]
INDICES = ("int32", "int64")

# Relay keeps most integer attributes in 32 bits.
Int = Annotated[int, Field(ge=-(2**31), lt=2**31)]
Natural = Annotated[int, Field(ge=0, lt=2**31)]
Positive = Annotated[int, Field(ge=1, lt=2**31)]
Finite = Annotated[float, Field(allow_inf_nan=False)]
Epsilon = Annotated[float, Field(ge=1e-12, le=1)]

Ints = tuple[Int, ...]
Naturals = tuple[Natural, ...]
Positives = tuple[Positive, ...]
Widths = tuple[tuple[Natural, Natural], ...]
"""Each pair gives the number of elements before and after one axis."""


def without_attributes(op: Operator, *names: str) -> Operator:
    """Return the record without these attributes, though its meaning takes them."""
    kept = {name: kind for name, kind in op.attribute_types.items() if name not in names}
    return replace(op, attributes=kept)


def align_to_axis(vector: Array, x: Array, axis: int) -> Array:
    """Return the vector reshaped to broadcast along one axis of `x`."""
    axis = checked_axis(axis, x.ndim)
    require(vector.shape == (x.shape[axis],), f"a vector of {x.shape[axis]} elements is needed")
    return vector.reshape(-1, *[1] * (x.ndim - axis - 1))


def require_fill(name: str, value: float, x: Array) -> None:
    """Require a number that can be an element of `x`, even if Relay stores it in 32 bits."""
    lowest, highest = extremes(x.dtype.name)
    require(lowest <= value <= highest, f"{name} does not fit {x.dtype}")
    require(is_float(x) or value % 1 == 0, f"{name} must be whole")
    require(np.float32(value) == np.float64(value), f"{name} must be exact in float32")
    require(abs(value) < 2**31, f"{name} must fit 32 bits")
