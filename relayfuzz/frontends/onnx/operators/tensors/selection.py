"""Operators that select elements by their values. Most have a result of dynamic shape."""

from typing import Any

import numpy as np

from relayfuzz.frontends.onnx.operators.operands import allowed, has_attribute, operand, option
from relayfuzz.frontends.onnx.operators.tensors.places import any_axis, unless_default
from relayfuzz.frontends.onnx.record import OMITTED_OUTPUTS, OUTPUTS
from relayfuzz.frontends.onnx.records import operator
from relayfuzz.operators.axes import checked_axis
from relayfuzz.operators.draft import (
    NOT_SCALAR,
    Call,
    Draft,
    call,
    coin_flip,
    maybe,
    nonempty_tensor,
)
from relayfuzz.operators.record import Accuracy, Reach
from relayfuzz.program.tensors import Array, is_float, require

VALUE_SHAPED: dict[str, Any] = {"dynamic": True, "executors": ("debug", "vm"), "frequency": 0.6}
"""The fields of an operator whose result has a shape that depends on values."""


def draw_compress(d: Draft) -> Call:
    x = nonempty_tensor(d, allowed(d, "Compress"))
    axis = maybe(d, any_axis(d, x.rank), 0.75)
    extent = x.size if axis is None else x.shape[axis]
    length = extent if coin_flip(d, 0.75) else d.rng.randint(1, extent)
    return call(x, d.tensor_of_type("bool", (length,)), axis=axis)


def draw_non_zero(d: Draft) -> Call:
    within = maybe(d, (-1, 1))
    return call(operand(d, "NonZero", NOT_SCALAR, within))


def unique(x: Array, *, axis: int | None = None, **attrs: Any) -> tuple[Array, ...]:
    """Return the distinct elements or slices, their first places, each one's number, and counts.

    onnx.reference always sorts them along an axis.
    """
    rows = x.ravel() if axis is None else np.moveaxis(x, checked_axis(axis, x.ndim), 0)
    found, first, inverse, counts = np.unique(rows, True, True, True, axis=0)
    order = np.arange(len(first)) if attrs["sorted"] else np.argsort(first)
    values = np.moveaxis(found[order], 0, axis or 0)
    results = values, first[order], np.argsort(order)[inverse.ravel()], counts[order]
    asked = (i for i in range(attrs.get(OUTPUTS, 1)) if i not in attrs.get(OMITTED_OUTPUTS, ()))
    return tuple(results[i] for i in asked)


def draw_unique(d: Draft) -> Call:
    x = operand(d, "Unique", range(1, 4), maybe(d, (-1, 1)))
    count = d.rng.randint(1, 4)
    omitted = maybe(d, (d.rng.randint(1, count - 2),), 0.3) if count > 2 else None
    return call(
        x,
        axis=maybe(d, any_axis(d, x.rank), 0.4),
        sorted=option(d, "Unique", "sorted", 0, 0, 1),
        outputs=count if count > 1 else None,
        omitted_outputs=omitted,
    )


def top_k(x: Array, count: Array | None = None, *, axis: int, **attrs: Any) -> tuple[Array, Array]:
    """Return the best elements and their indices. Of equal elements, the first is the better."""
    k, extent = attrs["k"] if count is None else int(count.item()), x.shape[axis]
    require(0 < k <= extent, f"k must be from 1 to {extent}")
    keys = x if not attrs.get("largest", 1) else -x if is_float(x) else ~x
    best = np.take(np.argsort(keys, axis, kind="stable"), range(k), axis)
    return np.take_along_axis(x, best, axis), best


def top_k_stable(x: Array, count: Array | None = None, **attrs: Any) -> bool:
    """Return whether the order of the results is defined."""
    return bool(attrs.get("sorted", 1)) or (count is not None and count.item() == 1)


def draw_top_k(d: Draft) -> Call:
    x = nonempty_tensor(d, allowed(d, "TopK"))
    axis = any_axis(d, x.rank)
    k = d.rng.randint(1, x.shape[axis])
    return call(
        x,
        **({"k": k} if has_attribute(d, "TopK", "k") else {"K": (k,)}),
        axis=unless_default(d, axis, -1),
        largest=option(d, "TopK", "largest", 0, 0, 1),
        sorted=option(d, "TopK", "sorted", 1, 1, int(k > 1), chance=0.3),
    )


OPERATORS = [
    operator("Compress", draw_compress, **VALUE_SHAPED),
    operator(
        "NonZero",
        draw_non_zero,
        Accuracy.JUMP,
        Reach.WHOLE,
        documented={"the data is no scalar": lambda x, **_: x.ndim > 0},
        **VALUE_SHAPED,
    ),
    operator("Unique", draw_unique, Accuracy.JUMP, Reach.WHOLE, compute=unique, **VALUE_SHAPED),
    operator("TopK", draw_top_k, reach=Reach.WHOLE, compute=top_k, stable=top_k_stable),
]
