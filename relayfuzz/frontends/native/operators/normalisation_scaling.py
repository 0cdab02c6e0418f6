"""Layers that scale without centring: L2 and local response normalisation, and dropout."""

from typing import Annotated, Any

import numpy as np
from pydantic import Field
from scipy import ndimage

from relayfuzz.frontends.native.operators.attributes import (
    Epsilon,
    Finite,
    Int,
    Ints,
)
from relayfuzz.frontends.native.operators.normalisation import normalisation
from relayfuzz.frontends.native.operators.reductions import reduced_axes, squares_fit
from relayfuzz.operators.draft import (
    Call,
    Draft,
    axes_of,
    call,
    maybe,
    nonempty_tensor,
)
from relayfuzz.operators.record import Accuracy
from relayfuzz.operators.relax import (
    first_result,
    relax_call,
)
from relayfuzz.program.tensors import FLOATS, Array, require


def l2_normalize(x: Array, *, eps: Epsilon, axis: Ints) -> Any:
    squares = np.square(x).sum(reduced_axes(x.ndim, axis, exclude=False), keepdims=True)
    return x / np.sqrt(np.maximum(squares, eps))


def draw_l2_normalize(d: Draft) -> Call:
    x = nonempty_tensor(d, ("float32",))
    return call(x, eps=d.rng.choice([1e-6, 1e-3, 1.0]), axis=axes_of(d, x.rank))


def lrn(
    x: Array,
    *,
    size: Annotated[int, Field(ge=1, le=255)] = 5,
    axis: Int = 1,
    bias: Annotated[float, Field(ge=1e-3, le=1e3)] = 2,
    alpha: Annotated[float, Field(ge=0, le=1e3)] = 1e-5,
    beta: Finite = 0.75,
) -> Any:
    require(x.ndim == 4 and axis in (1, 3), "it takes rank 4, with channels on axis 1 or 3")
    require(size % 2, "size must be odd")
    squares = ndimage.convolve1d(
        np.square(x, dtype="float64"), np.ones(size), axis, mode="constant"
    )
    return (x / (bias + alpha * squares / size) ** beta).astype(x.dtype)


def draw_lrn(d: Draft) -> Call:
    choices: dict[str, list[Any]] = {
        "size": [1, 3, 5],
        "axis": [1, 3],
        "bias": [0.5, 1.0],
        "alpha": [1e-2, 1.0],
        "beta": [0.5, 1.0],
    }
    attrs = {name: maybe(d, d.rng.choice(values), 0.8) for name, values in choices.items()}
    return call(nonempty_tensor(d, FLOATS, [4]), **attrs)


def dropout(x: Array, *, rate: Annotated[float, Field(ge=0, lt=1)] = 0.5) -> Array:
    """Return `x` unchanged, as dropout does at inference."""
    return x


OPERATORS = [
    normalisation(
        "nn.l2_normalize",
        l2_normalize,
        dtypes=("float32",),
        draw=draw_l2_normalize,
        stable=squares_fit,
    ),
    normalisation("nn.lrn", lrn, draw=draw_lrn, stable=squares_fit, precision="float32"),
    normalisation(
        "nn.dropout",
        dropout,
        draw=lambda d: call(d.tensor(FLOATS), rate=maybe(d, 0.25)),
        accuracy=Accuracy.EXACT,
        relax=lambda x, *, rate: first_result(relax_call("nn.dropout", x, rate=rate)),
        frequency=0.3,
    ),
]
