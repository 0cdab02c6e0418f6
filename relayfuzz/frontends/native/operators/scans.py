"""Running sums and products."""

from typing import Any

import numpy as np

from relayfuzz.frontends.native.operators.attributes import Dtype, Int, checked_axis
from relayfuzz.frontends.native.operators.matmul import draw_out_dtype, to_accumulator
from relayfuzz.frontends.native.operators.reductions import exponents_fit
from relayfuzz.operators.draft import Call, Draft, axis_of, call, coin_flip, maybe, nonempty_tensor
from relayfuzz.operators.record import Accuracy, Dynamic, Operator, Reach
from relayfuzz.operators.relax import (
    Operand,
    relax_call,
)
from relayfuzz.operators.spelling import Code
from relayfuzz.program.tensors import NUMBERS, Array


def accumulate(combine: np.ufunc, x: Array, axis: int | None, exclusive: bool | None) -> Array:
    x, at = (x.ravel(), 0) if axis is None else (x, checked_axis(axis, x.ndim))
    if exclusive:
        x = np.delete(np.insert(x, 0, combine.identity, at), -1, at)
    return np.asarray(combine.accumulate(x, at, x.dtype))


def scan(name: str, combine: np.ufunc, **more: Any) -> Operator:
    def meaning(
        x: Array,
        *,
        axis: Int | None = None,
        dtype: Dtype | None = None,
        exclusive: bool | None = None,
    ) -> Array:
        return accumulate(combine, to_accumulator(x, dtype), axis, exclusive)

    def draw(d: Draft) -> Call:
        x = nonempty_tensor(d, NUMBERS)
        axis = maybe(d, axis_of(d, x.rank), 0.85)
        exclusive = maybe(d, coin_flip(d, 0.3), 0.9)
        return call(x, axis=axis, dtype=draw_out_dtype(d, x), exclusive=exclusive)

    def relax(x: Operand, *, axis: int | None, dtype: str | None, exclusive: bool | None) -> Code:
        return relax_call(name, x, axis=axis, dtype=dtype, exclusive=exclusive or None)

    return Operator(
        name=name,
        dtypes=NUMBERS,
        meaning=meaning,
        draw=draw,
        accuracy=Accuracy.ARITHMETIC,
        reach=Reach.TRACED,
        terms=lambda args, result: max(result.shape),
        relax=relax,
        dtype_attribute="dtype",
        family="cumsum",
        frequency=0.6,
        **more,
    )


def running_products_fit(x: Array, axis: int | None = None, **attrs: Any) -> Array:
    return exponents_fit(x, lambda sizes: accumulate(np.add, sizes, axis, exclusive=False))


OPERATORS = [
    scan("cumsum", np.add, takes_dynamic=Dynamic.ALL),
    scan("cumprod", np.multiply, stable=running_products_fit, takes_dynamic=Dynamic.INPUT_AXES),
]
