"""Operators that reduce some axes to one value, and running sums and products."""

from collections.abc import Callable
from typing import Any

import numpy as np

from relayfuzz.frontends.native.operators import reductions
from relayfuzz.frontends.native.operators.attributes import INDICES, Int, Ints
from relayfuzz.frontends.native.operators.matmul import draw_out_dtype
from relayfuzz.frontends.native.relax.sharing import own, shared
from relayfuzz.operators.draft import (
    NOT_SCALAR,
    Call,
    Draft,
    axes_of,
    axis_of,
    call,
    maybe,
    nonempty_tensor,
)
from relayfuzz.operators.numerics import reduced_terms
from relayfuzz.operators.record import Accuracy, Dynamic, Operator, Reach
from relayfuzz.program.tensors import DTYPES, FLOATS, NUMBERS, Array


def std(x: Array, *, axis: Ints | None = None, keepdims: bool = False) -> Any:
    return np.sqrt(reductions.variance(x, axis=axis, keepdims=keepdims))


def variance_fits(x: Array, **attrs: Any) -> Any:
    """Return where the variance neither overflows nor underflows before its root is taken."""
    variance = reductions.variance(x.astype("float64"), **attrs)
    underflows = (variance > 0) & (variance < np.finfo(x.dtype).smallest_normal)
    return ~underflows & reductions.squares_fit(x)


def draw_std(d: Draft) -> Call:
    x = d.tensor(FLOATS, NOT_SCALAR)
    return call(x, axis=maybe(d, axes_of(d, x.rank), 0.9), keepdims=maybe(d, True))


def index_reduction(name: str, find: Callable[..., Any]) -> Operator:
    def meaning(x: Array, *, axis: Int | None = None, keepdims: bool = False) -> Array:
        """Return the first index of the extreme. Without an axis, it indexes `x` flattened."""
        return np.asarray(find(x, axis, keepdims=keepdims), "int64")

    def draw(d: Draft) -> Call:
        x = nonempty_tensor(d, NUMBERS)
        return call(x, axis=maybe(d, axis_of(d, x.rank), 0.85), keepdims=maybe(d, True))

    return own(
        name,
        dtypes=NUMBERS,
        meaning=meaning,
        documented={"it takes no scalar": lambda x, **attrs: x.ndim},
        draw=draw,
        accuracy=Accuracy.EXACT,
        reach=Reach.WHOLE,
        takes_dynamic=Dynamic.ALL,
        family="argmax",
    )


def draw_scan(d: Draft) -> Call:
    x = nonempty_tensor(d, DTYPES)
    dtype = d.dtype((*INDICES, "float32")) if x.dtype == "bool" else draw_out_dtype(d, x)
    axis = maybe(d, axis_of(d, x.rank), 0.85)
    return call(x, axis=axis, dtype=dtype, exclusive=maybe(d, True, 0.3))


def scan(name: str) -> Operator:
    def accumulates_numbers(x: Array, dtype: str | None = None, **attrs: Any) -> bool:
        return (dtype or x.dtype) != "bool"

    documented = {"a bool tensor needs the dtype of a number": accumulates_numbers}
    return shared(name, dtypes=DTYPES, documented=documented, draw=draw_scan)


OPERATORS = [
    *(shared(name, dropped="exclude") for name in ("sum", "prod", "mean", "max", "min")),
    shared("variance", dropped="exclude unbiased"),
    own(
        "std",
        dtypes=FLOATS,
        meaning=std,
        stable=variance_fits,
        draw=draw_std,
        accuracy=Accuracy.ROUNDED,
        reach=Reach.TRACED,
        terms=reduced_terms,
        subtracts_mean=True,
        frequency=0.6,
    ),
    index_reduction("argmax", np.argmax),
    index_reduction("argmin", np.argmin),
    shared("collapse_sum_to"),
    shared("collapse_sum_like"),
    scan("cumsum"),
    scan("cumprod"),
]
