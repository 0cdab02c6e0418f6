"""Operators that make a tensor from a shape, a range or a few values."""

import math
from collections.abc import Callable
from operator import itemgetter
from typing import Any

import numpy as np

from relayfuzz.frontends.native.operators import creation as relay
from relayfuzz.frontends.native.operators.attributes import (
    INDICES,
    Dtype,
    Finite,
    Int,
    Naturals,
    Positive,
    checked_axis,
)
from relayfuzz.frontends.native.operators.gathering import in_range
from relayfuzz.frontends.native.relax.sharing import own, shared
from relayfuzz.operators.draft import (
    Call,
    Draft,
    Draw,
    Tensor,
    axis_of,
    call,
    coin_flip,
    maybe,
    nonempty_tensor,
)
from relayfuzz.operators.numerics import cast_defined
from relayfuzz.operators.record import Accuracy, Operator, Reach
from relayfuzz.operators.relax import Operand, prim_value, relax_call
from relayfuzz.operators.spelling import Code
from relayfuzz.program.tensors import DTYPES, FLOATS, NUMBERS, Array, require, require_size

Number = Int | Finite


def creation(name: str, meaning: Callable[..., Any], draw: Draw, **more: Any) -> Operator:
    defaults = {"accuracy": Accuracy.EXACT, "reach": Reach.WHOLE, "frequency": 0.3}
    return own(name, meaning=meaning, draw=draw, **defaults | more)


def other_dtype(d: Draft) -> Any:
    """Return now and then a dtype for the result, and otherwise None for that of the argument."""
    return maybe(d, d.dtype(DTYPES), 0.3)


def constant_like(name: str, value: int) -> Operator:
    def meaning(x: Array, *, dtype: Dtype | None = None) -> Array:
        return np.full_like(x, value, dtype)

    return shared(
        name, meaning=meaning, draw=lambda d: call(d.tensor(DTYPES), dtype=other_dtype(d))
    )


def full(value: Array, *, shape: Naturals, dtype: Dtype | None = None) -> Array:
    return relay.full(value.astype(dtype or value.dtype), shape=shape)


def full_like(x: Array, value: Array, *, dtype: Dtype | None = None) -> Array:
    return relay.full(value.astype(dtype or x.dtype), shape=x.shape)


def fill_fits(*args: Array, dtype: str | None = None, **attrs: Any) -> Any:
    """Return whether the fill value, the last argument, lies in the range of the result's dtype."""
    return cast_defined(args[-1].astype("float64"), dtype=dtype or args[0].dtype.name)


def draw_fill(d: Draft, dtype: str) -> Tensor:
    """Draw a fill value for a result of this dtype. It is now and then of another."""
    if coin_flip(d, 0.7):
        return d.tensor_of_type(dtype, ())
    return d.tensor_of_type(d.dtype(NUMBERS), (), (0, 100))


def draw_full(d: Draft) -> Call:
    x = d.tensor(DTYPES)  # Of a type that the program has a use for.
    value = draw_fill(d, x.dtype)
    return call(value, shape=x.shape, dtype=maybe(d, x.dtype, 1 if value.dtype != x.dtype else 0.3))


def draw_full_like(d: Draft) -> Call:
    x, dtype = d.tensor(DTYPES), other_dtype(d)
    return call(x, draw_fill(d, dtype or x.dtype), dtype=dtype)


def filling(name: str, **more: Any) -> Operator:
    """Return the record of an operator that casts one value, and so may round it."""
    return shared(
        name, defined=fill_fits, accuracy=Accuracy.ARITHMETIC, terms=lambda args, result: 1, **more
    )


def eye(*, n: Positive, m: Positive | None = None, k: Int = 0, dtype: Dtype = "float32") -> Array:
    require_size([n, m or n])
    return np.eye(n, m, k, dtype)


def eye_like(x: Array, *, k: Int = 0, dtype: Dtype | None = None) -> Array:
    require(x.ndim == 2, "it takes a matrix")
    return np.eye(x.shape[0], x.shape[1], k, dtype or x.dtype)


def draw_diagonal(d: Draft) -> Any:
    return maybe(d, d.rng.randint(-3, 3))


def draw_eye(d: Draft) -> Call:
    n, m = d.shape(2)
    return call(n=n, m=maybe(d, m), k=draw_diagonal(d), dtype=maybe(d, d.dtype(DTYPES), 0.8))


def draw_eye_like(d: Draft) -> Call:
    return call(nonempty_tensor(d, DTYPES, [2]), k=draw_diagonal(d), dtype=other_dtype(d))


def arange(
    *, start: Number, end: Number | None = None, step: Number = 1, dtype: Dtype | None = None
) -> Array:
    """Return a range. Without `end`, it runs from 0 to `start`."""
    first, last = (0, start) if end is None else (start, end)
    is_whole = all(isinstance(bound, int) for bound in (first, last, step))
    exact = relay.arange(start=first, stop=last, step=step, dtype="float64")
    values = exact.astype(dtype or ("int64" if is_whole else "float32"))
    require(dtype != "bool" and (values == exact).all(), f"{values.dtype} cannot hold the range")
    return values


def draw_arange(d: Draft) -> Call:
    start, end, step, dtype = itemgetter("start", "stop", "step", "dtype")(
        relay.draw_arange(d).attrs
    )
    dtype = d.rng.choice([dtype, dtype, None, d.dtype(NUMBERS)])
    if coin_flip(d, 0.2):
        return call(start=abs(end), dtype=dtype)
    return call(start=start, end=end, step=None if step == 1 else step, dtype=dtype)


def hamming_window(
    *,
    window_size: Positive,
    periodic: bool,
    alpha: Finite,
    beta: Finite,
    dtype: Dtype,
) -> Array:
    require(dtype in FLOATS, "dtype must be that of a float")
    require(window_size > 1, "a window of one element has no period")
    require_size([window_size])
    angles = 2 * math.pi * np.arange(window_size) / (window_size - (not periodic))
    return np.asarray(alpha - beta * np.cos(angles), dtype)


def draw_hamming_window(d: Draft) -> Call:
    alpha, beta = d.rng.choice([(0.54, 0.46), (0.5, 0.5), (1.0, 0.25)])
    size, dtype = d.rng.randint(2, 33), d.dtype(FLOATS)
    return call(window_size=size, periodic=coin_flip(d), alpha=alpha, beta=beta, dtype=dtype)


def dtype_of(number: float) -> Dtype:
    return "int64" if isinstance(number, int) else "float64"


def one_hot(
    indices: Array, *, on_value: Number, off_value: Number, depth: Positive, axis: Int = -1
) -> Array:
    """Return int64 where the two values are integers, and float64 where they are floats."""
    require(type(on_value) is type(off_value), "the values must both be integers, or both floats")
    dtype = dtype_of(on_value)
    on, off = np.array([on_value, off_value], dtype)
    at = checked_axis(axis, indices.ndim + 1)
    return relay.one_hot(indices, on, off, depth=depth, axis=at, dtype=dtype)


def write_one_hot(indices: Operand, *, on_value: float, off_value: float, **attrs: Any) -> Code:
    on, off = (prim_value(number, dtype_of(number)) for number in (on_value, off_value))
    return relax_call("one_hot", indices, on, off, **attrs)


def draw_one_hot(d: Draft) -> Call:
    depth, (on, off) = d.rng.randint(1, 6), d.rng.choice([(1, 0), (5, -2), (1.0, 0.0), (0.9, 0.1)])
    indices = nonempty_tensor(d, INDICES, range(1, 4), (0, depth - 1))
    axis = maybe(d, axis_of(d, indices.rank + 1), 0.7)
    return call(indices, on_value=on, off_value=off, depth=depth, axis=axis)


OPERATORS = [
    shared("zeros"),
    shared("ones"),
    constant_like("zeros_like", 0),
    constant_like("ones_like", 1),
    filling(
        "full",
        meaning=full,
        draw=draw_full,
        relax=lambda value, *, shape, dtype: relax_call("full", shape, value, dtype=dtype),
    ),
    filling("full_like", argument_dtypes=(DTYPES, DTYPES), meaning=full_like, draw=draw_full_like),
    creation("eye", eye, draw_eye, argument_dtypes=()),
    creation("eye_like", eye_like, draw_eye_like),
    creation("arange", arange, draw_arange, dtypes=NUMBERS, argument_dtypes=()),
    creation(
        "hamming_window",
        hamming_window,
        draw_hamming_window,
        dtypes=FLOATS,
        argument_dtypes=(),
        accuracy=Accuracy.APPROXIMATE,
        precision="float32",
        # An angle of up to a full turn is rounded before its cosine is taken.
        magnitude=lambda alpha, beta, **attrs: abs(alpha) + 2 * math.pi * abs(beta),
    ),
    creation(
        "one_hot",
        one_hot,
        draw_one_hot,
        dtypes=INDICES,
        relax=write_one_hot,
        stable=lambda indices, depth, **attrs: in_range(indices, depth),
    ),
    shared("meshgrid"),
    creation("size", lambda x: np.array(x.size, "int64"), lambda d: call(d.tensor(DTYPES))),
    creation(
        "shape_to_tensor",
        lambda x: np.array(x.shape, "int64"),
        lambda d: call(nonempty_tensor(d, DTYPES)),
        relax=lambda x: relax_call("shape_to_tensor", relax_call("shape_of", x)),
    ),
]
