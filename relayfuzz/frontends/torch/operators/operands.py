"""Draws that the families share. Each favours the plain float32 form, which usually converts."""

from collections.abc import Sequence
from typing import Any

from relayfuzz.operators.draft import (
    RANKS,
    Bounds,
    Draft,
    Tensor,
    axes_of,
    axis_of,
    coin_flip,
    maybe,
)
from relayfuzz.program.tensors import BOOL, FLOATS, SIGNED, Dtypes, Shape

REALS = ("float32", "float64")
INTEGERS = ("uint8", *SIGNED)
NUMBERS = INTEGERS + FLOATS
ANY = BOOL + NUMBERS

POSITIVE = (0.125, 8.0)


def operand(
    d: Draft, dtypes: Dtypes = ANY, ranks: Sequence[int] = RANKS, within: Bounds | None = None
) -> Tensor:
    if "float32" in dtypes and coin_flip(d, 0.75):
        dtypes = ("float32",)
    elif coin_flip(d):  # Live values are mostly float32, so insist.
        dtypes = (d.dtype(dtypes),)
    return d.tensor(dtypes, ranks, within)


def draw_image(d: Draft, dims: int, dtypes: Dtypes = REALS) -> Tensor:
    """Draw a tensor of channels and `dims` spatial axes, now and then with no batch axis."""
    return operand(d, dtypes, [dims + 1 if coin_flip(d, 0.1) else dims + 2])


def draw_other_dtype(d: Draft, x: Tensor, dtypes: Dtypes = ANY) -> str:
    """Draw the dtype of a second operand, now and then a different one for PyTorch to promote."""
    return d.dtype(dtypes) if coin_flip(d, 0.1) else x.dtype


def draw_weights(d: Draft, x: Tensor, *shape: int) -> Tensor:
    """Draw parameters for a layer that takes `x`, as a rule constants and otherwise computed."""
    bounds = (-1, 1) if x.dtype in FLOATS else (0, 3)
    return (
        d.weights(x.dtype, shape, bounds)
        if coin_flip(d, 0.85)
        else d.tensor_of_type(x.dtype, shape)
    )


def draw_optional(d: Draft, *tensors: Shape, like: Tensor) -> list[Tensor]:
    """Draw parameters of the first few of these shapes, most often of them all."""
    count = len(tensors) if coin_flip(d, 0.6) else d.rng.randrange(len(tensors))
    return [draw_weights(d, like, *shape) for shape in tensors[:count]]


def draw_indices(d: Draft, shape: Shape, extent: int, *, negative: bool = False) -> Tensor:
    lowest = -extent if negative and coin_flip(d, 0.2) else 0
    return (d.weights if coin_flip(d) else d.tensor_of_type)("int64", shape, (lowest, extent - 1))


def draw_scalar(d: Draft, x: Tensor) -> float:
    """Draw a Python number that is never zero, and now and then of another kind than `x`."""
    whole = coin_flip(d, 0.3 if x.dtype in FLOATS else 0.8)
    value: float = pick(d, 1, 2, 3, 7) if whole else pick(d, 0.1, 0.5, 1.0, 2.0, 2.5)
    return -value if x.dtype not in ("bool", "uint8") and coin_flip(d, 0.25) else value


def pick(d: Draft, *choices: Any) -> Any:
    return d.rng.choice(choices)


def rarely(d: Draft, *choices: Any) -> Any:
    """Return None, for the attribute's default, or now and then one of these corner cases."""
    return maybe(d, d.rng.choice(choices), 0.15)


def dim_of(d: Draft, x: Tensor) -> int:
    """Draw a dim of `x`. PyTorch lets a scalar have dims 0 and -1."""
    return axis_of(d, max(x.rank, 1))


def dims_of(d: Draft, x: Tensor) -> int | Shape:
    return dim_of(d, x) if coin_flip(d) else axes_of(d, max(x.rank, 1))


def per_axis(d: Draft, values: Sequence[int]) -> int | Shape:
    """Return the values as a tuple or, often, as one number if they are all equal."""
    return values[0] if len(set(values)) == 1 and coin_flip(d, 0.7) else tuple(values)
