"""Operators whose result has a shape that depends on values.

They take no floats where rounding would decide that shape.
"""

from collections.abc import Callable
from itertools import compress
from typing import Any

import numpy as np

from relayfuzz.frontends.native.operators.attributes import Int, checked_axis
from relayfuzz.frontends.native.operators.dynamic_shapes import draw_tensor_holding
from relayfuzz.frontends.native.relax.operators.slicing import draw_cut, strided_slice
from relayfuzz.frontends.native.relax.sharing import in_relay_terms, own
from relayfuzz.operators.draft import Call, Draft, axis_of, call, coin_flip, maybe, nonempty_tensor
from relayfuzz.operators.record import SAME, Accuracy, Operator, Reach
from relayfuzz.program.tensors import BOOL, DTYPES, INTEGERS, Array, require

WHOLE_NUMBERS = BOOL + INTEGERS


def dynamic(name: str, meaning: Callable[..., Any], **more: Any) -> Operator:
    defaults = {"dtypes": WHOLE_NUMBERS, "reach": Reach.WHOLE, "frequency": 0.3}
    return own(name, meaning=meaning, accuracy=Accuracy.EXACT, dynamic=True, **defaults | more)


def unique(
    x: Array,
    *,
    sorted: bool = True,
    return_index: bool = False,
    return_inverse: bool = False,
    return_counts: bool = False,
    axis: Int | None = None,
) -> Any:
    """Return the distinct values, and any of their first places, the inverse and their counts.

    As in ONNX, values that are not sorted come as they first occur, and the inverse is a vector.
    """
    require(x.ndim and x.size, "it takes neither a scalar nor an empty tensor")
    x, at = (x.ravel(), 0) if axis is None else (x, checked_axis(axis, x.ndim))
    values, firsts, inverse, counts = np.unique(x, True, True, True, at)
    order = np.arange(len(firsts)) if sorted else firsts.argsort()
    optional = (firsts[order], order.argsort()[inverse.ravel()], counts[order])
    asked = compress(optional, (return_index, return_inverse, return_counts))
    results = (values.take(order, at), *(indices.astype("int64") for indices in asked))
    return results if len(results) > 1 else results[0]


def draw_unique(d: Draft) -> Call:
    x = nonempty_tensor(d, WHOLE_NUMBERS)
    asked = {f"return_{part}": maybe(d, True, 0.3) for part in ("index", "inverse", "counts")}
    return call(x, sorted=maybe(d, False, 0.4), axis=maybe(d, axis_of(d, x.rank), 0.3), **asked)


def nonzero(x: Array) -> Array:
    require(x.ndim, "it takes no scalar")
    return np.array(x.nonzero(), "int64")


def dynamic_strided_slice(x: Array, begin: Array, end: Array, strides: Array) -> Array:
    is_complete = begin.shape == end.shape == strides.shape == (x.ndim,)
    require(is_complete, "begin, end and strides need an element for each axis")
    first, last, steps = (tuple(bounds.tolist()) for bounds in (begin, end, strides))
    return strided_slice(x, axes=tuple(range(x.ndim)), begin=first, end=last, strides=steps)


def draw_dynamic_strided_slice(d: Draft) -> Call:
    x = nonempty_tensor(d, DTYPES, range(1, 4))
    bounds = zip(*(draw_cut(d, extent) for extent in x.shape), strict=True)
    if coin_flip(d):
        return call(x, *(d.constant(values, "int64") for values in bounds))
    return call(x, *(draw_tensor_holding(in_relay_terms(d), values, "int64") for values in bounds))


OPERATORS = [
    dynamic("unique", unique, draw=draw_unique),
    dynamic("nonzero", nonzero, draw=lambda d: call(nonempty_tensor(d, WHOLE_NUMBERS))),
    dynamic(
        "dynamic_strided_slice",
        dynamic_strided_slice,
        dtypes=DTYPES,
        argument_dtypes=(SAME, *[("int64",)] * 3),
        draw=draw_dynamic_strided_slice,
        reach=Reach.TRACED,
    ),
]
