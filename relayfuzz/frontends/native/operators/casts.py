"""Conversions between dtypes."""

import numpy as np

from relayfuzz.frontends.native.operators.attributes import Dtype
from relayfuzz.operators.draft import Call, Draft, call
from relayfuzz.operators.numerics import cast_defined
from relayfuzz.operators.record import SAME, Accuracy, Dynamic, Operator, Reach
from relayfuzz.operators.relax import (
    counterpart,
    relax_call,
)
from relayfuzz.program.tensors import DTYPES, INTEGERS, Array, require


def cast(x: Array, *, dtype: Dtype) -> Array:
    return x.astype(dtype)


def draw_cast_like(d: Draft) -> Call:
    return call(d.tensor(DTYPES), d.tensor_of_type(d.dtype(DTYPES), d.shape(1)))


def reinterpret(x: Array, *, dtype: Dtype) -> Array:
    require(dtype in INTEGERS and np.dtype(dtype).itemsize == x.itemsize, "the widths must agree")
    return x.view(dtype)


def draw_reinterpret(d: Draft) -> Call:
    x = d.tensor(INTEGERS)
    return call(x, dtype=x.dtype[1:] if x.dtype.startswith("u") else f"u{x.dtype}")


OPERATORS = [
    Operator(
        name="cast",
        meaning=cast,
        defined=cast_defined,
        leaves_domain=True,
        draw=lambda d: call(d.tensor(DTYPES), dtype=d.dtype(DTYPES)),
        accuracy=Accuracy.ARITHMETIC,
        reach=Reach.ELEMENT,
        relax=counterpart("astype", "dtype"),
        takes_dynamic=Dynamic.ALL,
        frequency=5,
    ),
    Operator(
        name="cast_like",
        argument_dtypes=(SAME, DTYPES),
        meaning=lambda x, like: x.astype(like.dtype),
        defined=lambda x, like: cast_defined(x, dtype=like.dtype.name),
        draw=draw_cast_like,
        accuracy=Accuracy.ARITHMETIC,
        reach=Reach.WHOLE,
        terms=lambda args, result: 1,
        family="cast",
        relax=lambda x, like: relax_call("astype", x, like.dtype),
        takes_dynamic=Dynamic.INPUT_AXES,
        frequency=0.3,
    ),
    Operator(
        name="reinterpret",
        dtypes=INTEGERS,  # The bits of a float depend on its rounding, and on the sign of a zero.
        meaning=reinterpret,
        draw=draw_reinterpret,
        accuracy=Accuracy.EXACT,
        reach=Reach.ELEMENT,
        frequency=0.3,
    ),
]
