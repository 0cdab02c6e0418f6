"""The backward operators of pooling and `take`, and the markers that steer differentiation."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Literal

import numpy as np

from relayfuzz.frontends.native.operators.attributes import (
    INDICES,
    Int,
    Natural,
    Positive,
    checked_axis,
)
from relayfuzz.frontends.native.operators.gathering import clip_indices, draw_indices, in_range
from relayfuzz.frontends.native.operators.layouts import convert_layout, draw_image
from relayfuzz.frontends.native.operators.pooling import pool_windows
from relayfuzz.frontends.native.relax.sharing import own
from relayfuzz.operators.draft import Call, Draft, axis_of, call, coin_flip, maybe, nonempty_tensor
from relayfuzz.operators.images.windows import (
    draw_window,
    slide,
    window_attrs,
    windows_of,
)
from relayfuzz.operators.record import SAME, Accuracy, Dynamic, Operator, Reach
from relayfuzz.program.tensors import DTYPES, FLOATS, Array, require

Pair = tuple[Positive, Positive]
Layout = Literal["NCHW", "NHWC"]

Spread = Callable[[Array, Array], Array]
"""It maps each window's gradient and values, both (N, C, H, W, window), to its elements' parts."""


def evenly(gradient: Array, values: Array) -> Array:
    return np.broadcast_to(gradient, values.shape)


def to_largest(gradient: Array, values: Array) -> Array:
    is_largest = np.arange(values.shape[-1]) == values.argmax(-1, keepdims=True)
    return np.where(is_largest, gradient, 0)


def to_rivals(gradient: Array, values: Array) -> Array:
    """Return 1 for each element that is, or almost is, tied for the largest of its window."""
    largest = values.max(-1, keepdims=True)
    is_close = ~(values < largest - np.maximum(np.abs(largest), 1) / 256)
    return np.asarray(is_close & (is_close.sum(-1, keepdims=True) > 1), "float64")


def pool_backward(kind: str, spread: Spread) -> Callable[..., Array]:
    """Return a meaning that sums, for each element of the data, its parts of all windows."""

    def meaning(
        gradient: Array,
        x: Array,
        *,
        pool_size: Pair = (1, 1),
        strides: Pair = (1, 1),
        padding: tuple[Natural, Natural, Natural, Natural] = (0, 0, 0, 0),
        dilation: Pair = (1, 1),
        ceil_mode: bool = False,
        count_include_pad: bool = False,
        layout: Layout = "NCHW",
        out_layout: Layout | None = None,
    ) -> Array:
        x = convert_layout(x, layout, "NCHW")
        gradient = convert_layout(gradient, out_layout or layout, "NCHW")
        windows = windows_of(2, pool_size, strides, dilation, padding)
        coverage = pool_windows(np.ones(x.shape), kind, windows, ceil_mode, count_include_pad)
        require(gradient.shape == coverage.shape, "the gradient must have the shape of the pool")
        reaching = [replace(w, after=w.after + (w.stride - 1) * ceil_mode) for w in windows]
        indices = slide(np.arange(x.size).reshape(x.shape), reaching, x.size)
        indices = indices.reshape(*gradient.shape, -1)
        if kind == "avg":
            gradient = gradient * coverage / (indices < x.size).sum(-1)
        parts = spread(gradient[..., None], np.append(x, -np.inf)[indices])
        total = np.bincount(indices.ravel(), parts.ravel(), x.size + 1)[:-1]
        return convert_layout(total.reshape(x.shape).astype(x.dtype), "NCHW", layout)

    return meaning


def draw_pool_backward(d: Draft, kind: str) -> Call:
    x, layout, extents = draw_image(d, FLOATS, 2, blocks=False)
    windows = [draw_window(d, extent, pad_within_half=True) for extent in extents]
    if coin_flip(d, 0.9):  # No kernel takes a dilation.
        windows = [replace(w, dilation=1) for w in windows]
    ceil = coin_flip(d, 0.3)
    pooled = pool_windows(
        convert_layout(np.ones(x.shape), layout, "NCHW"), kind, windows, ceil, True
    )
    return call(
        d.tensor_of_type(x.dtype, convert_layout(pooled, "NCHW", layout).shape),
        x,
        pool_size=tuple(w.size for w in windows),
        ceil_mode=ceil,
        count_include_pad=maybe(d, True) if kind == "avg" else None,
        layout=layout,
        out_layout=maybe(d, layout, 0.2),
        **window_attrs(windows),
    )


def take_backward(gradient: Array, x: Array, indices: Array, *, axis: Int | None = None) -> Array:
    require(axis is not None or x.ndim == 1, "it needs an axis unless it takes from a vector")
    axis = checked_axis(axis or 0, x.ndim)
    taken = (*x.shape[:axis], *indices.shape, *x.shape[axis + 1 :])
    require(gradient.shape == taken, "the gradient must have the shape of what is taken")
    total = np.zeros_like(x)
    places: tuple[Any, ...] = (*[slice(None)] * axis, clip_indices(indices, x.shape[axis]))
    np.add.at(total, places, gradient)
    return total


def draw_take_backward(d: Draft) -> Call:
    x = nonempty_tensor(d, FLOATS)
    axis = axis_of(d, x.rank) if coin_flip(d, 0.2) else d.rng.randrange(x.rank)
    indices = draw_indices(d, x.shape[axis], d.shape(1 if coin_flip(d, 0.95) else 2))
    taken = (*x.shape[:axis], *indices.shape, *x.shape[axis % x.rank + 1 :])
    given = axis if x.rank > 1 else maybe(d, axis)
    return call(d.tensor_of_type(x.dtype, taken), x, indices, axis=given)


def backward(name: str, **more: Any) -> Operator:
    more.setdefault("argument_dtypes", (SAME, SAME))
    return own(
        f"grad.{name}_backward",
        dtypes=FLOATS,
        accuracy=Accuracy.ROUNDED,
        reach=Reach.WHOLE,
        frequency=0.15,
        **more,
    )


def marker(name: str) -> Operator:
    return own(
        f"grad.{name}",
        meaning=lambda x: x,
        draw=lambda d: call(d.tensor(DTYPES)),
        accuracy=Accuracy.EXACT,
        reach=Reach.ELEMENT,
        takes_dynamic=Dynamic.ALL,
        frequency=0.1,
    )


OPERATORS = [
    *map(marker, ["no_grad", "start_checkpoint", "end_checkpoint"]),
    backward(
        "max_pool2d",
        meaning=pool_backward("max", to_largest),
        stable=lambda *args, **attrs: pool_backward("max", to_rivals)(*args, **attrs) == 0,
        draw=lambda d: draw_pool_backward(d, "max"),
    ),
    backward(
        "avg_pool2d",
        meaning=pool_backward("avg", evenly),
        draw=lambda d: draw_pool_backward(d, "avg"),
    ),
    backward(
        "take",
        argument_dtypes=(SAME, SAME, INDICES),
        meaning=take_backward,
        defined=lambda gradient, x, indices, axis=None: in_range(indices, x.shape[axis or 0]),
        draw=draw_take_backward,
        terms=lambda args, result: args[2].size,
    ),
]
