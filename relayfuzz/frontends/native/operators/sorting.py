"""Operators that order values. None promises an order among equal ones."""

from collections.abc import Callable
from typing import Any, Literal

import numpy as np

from relayfuzz.frontends.native.operators.attributes import INDICES, IndexDtype, Int, checked_axis
from relayfuzz.operators.draft import Call, Draft, axis_of, call, coin_flip, maybe, nonempty_tensor
from relayfuzz.operators.numerics import is_sorted, untied_places
from relayfuzz.operators.record import SAME, Accuracy, Dynamic, Operator, Reach
from relayfuzz.operators.relax import (
    Operand,
    refuse_if,
    relax_call,
)
from relayfuzz.operators.spelling import Code
from relayfuzz.program.tensors import FLOATS, Array, require, require_size

SORTED = (*FLOATS, *INDICES)
"""The dtypes that TVM's sorting routines list."""

Returned = Literal["both", "values", "indices"]


def ordering(name: str, meaning: Callable[..., Any], **more: Any) -> Operator:
    defaults: dict[str, Any] = {"dtypes": SORTED, "frequency": 0.5}
    return Operator(
        name=name, meaning=meaning, accuracy=Accuracy.EXACT, reach=Reach.WHOLE, **(defaults | more)
    )


def argsort(
    x: Array, *, axis: Int = -1, is_ascend: bool = True, dtype: IndexDtype = "int32"
) -> Array:
    order = x.argsort(checked_axis(axis, x.ndim))
    return (order if is_ascend else np.flip(order, axis)).astype(dtype)


def sort(x: Array, *, axis: Int = -1, is_ascend: bool = True) -> Array:
    return np.take_along_axis(x, argsort(x, axis=axis, is_ascend=is_ascend), axis)


def untied(x: Array, *, axis: int = -1, is_ascend: bool = True, **attrs: Any) -> Array:
    return untied_places(x, axis, is_ascend)


def draw_sort(d: Draft, **attrs: Any) -> Call:
    x = nonempty_tensor(d, SORTED)
    return call(x, axis=maybe(d, axis_of(d, x.rank), 0.7), is_ascend=coin_flip(d), **attrs)


def relax_sort(x: Operand, *, axis: int, is_ascend: bool) -> Code:
    return relax_call("sort", x, axis=axis, descending=not is_ascend)


def relax_argsort(x: Operand, *, axis: int, is_ascend: bool, dtype: str) -> Code:
    return relax_call("argsort", x, axis=axis, descending=not is_ascend, dtype=dtype)


def take_top(values: Array, indices: Array, k: int, axis: int, returned: str) -> Any:
    extent = values.shape[axis]
    require(k <= extent, f"k is past the extent of {extent}")
    both = tuple(x.take(range(k if k > 0 else extent), axis) for x in (values, indices))
    return both if returned == "both" else both[returned == "indices"]


def topk(
    x: Array,
    *,
    k: Int = 1,
    axis: Int = -1,
    ret_type: Returned = "both",
    is_ascend: bool = False,
    dtype: IndexDtype = "int32",
) -> Any:
    order = argsort(x, axis=axis, is_ascend=is_ascend, dtype=dtype)
    return take_top(np.take_along_axis(x, order, axis), order, k, axis, ret_type)


def top_untied(x: Array, *, k: int = 1, axis: int = -1, **attrs: Any) -> Any:
    alone = untied(x, axis=axis, is_ascend=attrs.get("is_ascend", False))
    return take_top(np.ones_like(alone), alone, k, axis, attrs.get("ret_type", "both"))


def draw_topk(d: Draft) -> Call:
    drawn = draw_sort(
        d, dtype=maybe(d, "int64"), ret_type=d.rng.choice([None, "values", "indices"])
    )
    extent = drawn.args[0].shape[drawn.attrs.get("axis", -1)]
    return call(*drawn.args, k=d.rng.randint(0, extent), **drawn.attrs)


def relax_topk(
    x: Operand, *, k: int, axis: int, ret_type: str, is_ascend: bool, dtype: str, result: Operand
) -> Code:
    """Take `k` from the result's shape, because in Relay a `k` below 1 takes every element."""
    k, largest = result.shape[axis], not is_ascend
    return relax_call("topk", x, k=k, axis=axis, ret_type=ret_type, largest=largest, dtype=dtype)


def searchsorted(
    sequence: Array, values: Array, *, right: bool = False, dtype: IndexDtype = "int32"
) -> Array:
    require(sequence.ndim and values.ndim, "neither argument may be a scalar")
    if sequence.ndim > 1:
        require(sequence.shape[:-1] == values.shape[:-1], "the outer extents differ")
    require_size([values.size, sequence.shape[-1]])
    before = np.less_equal if right else np.less
    return np.asarray(before(sequence[..., None, :], values[..., None]).sum(-1), dtype)


def draw_searchsorted(d: Draft) -> Call:
    values = nonempty_tensor(d, SORTED)
    shape = (*(values.shape[:-1] if coin_flip(d) else ()), d.rng.randint(1, 9))
    sequence = d.apply("sort", d.tensor_of_type(values.dtype, shape))
    return call(sequence, values, right=maybe(d, True), dtype=maybe(d, "int64"))


def relax_searchsorted(sequence: Operand, values: Operand, *, right: bool, dtype: str) -> Code:
    refuse_if(sequence.ndim > 1, "several sequences")
    return relax_call("bucketize", values, sequence, out_int32=dtype == "int32", right=right)


def unique(x: Array, *, is_sorted: bool = True, return_counts: bool = False) -> tuple[Array, ...]:
    """Return the values, their first positions, the inverse, their number and their counts.

    The values, positions and counts are padded to the length of `x`.
    """
    require(x.ndim == 1 and x.size, "it takes a vector that is not empty")
    values, firsts, inverse, counts = np.unique(x, True, True, True)
    order = np.arange(len(values)) if is_sorted else firsts.argsort()
    values, firsts, counts = (np.resize(v[order], x.size) for v in (values, firsts, counts))
    indices = [firsts, order.argsort()[inverse], np.array([len(order)]), counts]
    return values, *(v.astype("int32") for v in indices[: 3 + return_counts])


def unique_stable(x: Array, **attrs: Any) -> tuple[Array | bool, ...]:
    """Return the elements of each result of `unique` that are not padding."""
    written = np.arange(x.size) < np.unique(x).size
    return written, written, True, True, written


def draw_unique(d: Draft) -> Call:
    return call(
        nonempty_tensor(d, INDICES, [1]), is_sorted=maybe(d, False), return_counts=maybe(d, True)
    )


OPERATORS = [
    ordering("sort", sort, draw=draw_sort, relax=relax_sort, takes_dynamic=Dynamic.ALL),
    ordering(
        "argsort",
        argsort,
        stable=untied,
        draw=lambda d: draw_sort(d, dtype=maybe(d, "int64")),
        relax=relax_argsort,
        takes_dynamic=Dynamic.INPUT_AXES,
    ),
    ordering(
        "topk",
        topk,
        stable=top_untied,
        draw=draw_topk,
        relax=relax_topk,
        takes_dynamic=Dynamic.INPUT_AXES,
    ),
    ordering(
        "searchsorted",
        searchsorted,
        argument_dtypes=(SAME, SAME),
        stable=lambda rows, values, **attrs: is_sorted(rows),
        draw=draw_searchsorted,
        relax=relax_searchsorted,
    ),
    ordering(
        "unique", unique, dtypes=INDICES, stable=unique_stable, draw=draw_unique, frequency=0.3
    ),
]
