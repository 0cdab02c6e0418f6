"""Pooling over windows and over whole images, and the inverse of a max pool."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import reduce
from typing import Any

import numpy as np

from relayfuzz.frontends.onnx.operators.layers.parameters import fixed, image, pick, rarely
from relayfuzz.frontends.onnx.operators.layers.recording import is_in_range, layer, sizes
from relayfuzz.frontends.onnx.operators.layers.windows import (
    SAME,
    WINDOWED,
    draw_windows,
    given_windows,
    placed_windows,
    same_padding,
    window_attributes,
)
from relayfuzz.frontends.onnx.operators.operands import option
from relayfuzz.frontends.onnx.record import OUTPUTS, OnnxOperator
from relayfuzz.frontends.onnx.records import operator
from relayfuzz.operators.draft import Call, Draft, Draw, call, coin_flip, maybe
from relayfuzz.operators.images.windows import Window, slide
from relayfuzz.operators.record import Accuracy
from relayfuzz.program.tensors import Array, Shape, extremes, is_float, require


def overhang(window: Window, extent: int) -> int:
    """Return how far the last window reaches past the padding, when positions are rounded up.

    A window that would start past the data is left out.
    """
    room = window.before + extent + window.after - window.span
    last = math.ceil(room / window.stride) * window.stride
    return last - room if last < window.before + extent else 0


def pool_windows(
    x: Array, *, kernel_shape: Shape, ceil_mode: int = 0, **attrs: Any
) -> list[Window]:
    """Return the windows, with any overhang as further padding."""
    windows = placed_windows(x.shape[2:], kernel_shape, **attrs)
    if not ceil_mode or attrs["auto_pad"] != "NOTSET":
        return windows
    pairs = zip(windows, x.shape[2:], strict=True)
    return [replace(w, after=w.after + overhang(w, extent)) for w, extent in pairs]


def combine(function: np.ufunc, x: Array, windows: list[Window], fill: float = 0) -> Array:
    """Return the reduction of each window. A pass for each offset is faster than NumPy's own."""
    patches = slide(x, windows, fill)
    parts = (patches[..., *offset] for offset in np.ndindex(patches.shape[x.ndim :]))
    return np.asarray(reduce(function, parts))


def elements_in(x: Array, **attrs: Any) -> Array:
    """Return how many elements of the data each window holds."""
    return combine(np.add, np.ones((1, 1, *x.shape[2:]), "float32"), pool_windows(x, **attrs))


def is_specified(x: Array, *, kernel_shape: Shape, **attrs: Any) -> Array:
    """Return the windows that hold some data, and none if automatic padding is negative."""
    pairs = zip(given_windows(kernel_shape, **attrs), x.shape[2:], strict=True)
    is_negative = attrs["auto_pad"] in SAME and any(same_padding(*pair) < 0 for pair in pairs)
    return np.asarray((elements_in(x, kernel_shape=kernel_shape, **attrs) > 0) & (not is_negative))


def flat_windows(x: Array, windows: list[Window], fill: float) -> Array:
    patches = slide(x, windows, fill)
    return patches.reshape(*patches.shape[: x.ndim], -1)


def max_pool(x: Array, *, storage_order: int = 0, **attrs: Any) -> tuple[Array, ...]:
    windows = pool_windows(x, **attrs)
    y = combine(np.maximum, x, windows, -np.inf if is_float(x) else extremes(x.dtype.name)[0])
    if attrs.get(OUTPUTS, 1) == 1:
        return (y,)
    extents = x.shape[2:]
    within = np.arange(math.prod(extents)).reshape(extents, order="F" if storage_order else "C")
    starts = np.arange(0, x.size, within.size).reshape(*x.shape[:2], *[1] * len(extents))
    largest = flat_windows(x.astype("float64"), windows, -np.inf).argmax(-1, keepdims=True)
    return y, np.take_along_axis(flat_windows(starts + within, windows, -1), largest, -1)[..., 0]


def max_pool_stable(x: Array, **attrs: Any) -> Any:
    """Return the specified maxima, and the indices of those that are not tied."""
    specified = is_specified(x, **attrs)
    if attrs.get(OUTPUTS, 1) == 1:
        return specified
    values = flat_windows(x.astype("float64"), pool_windows(x, **attrs), -np.inf)
    return specified, specified & ((values == values.max(-1, keepdims=True)).sum(-1) == 1)


def average_pool(x: Array, *, count_include_pad: int = 0, **attrs: Any) -> Array:
    windows = pool_windows(x, **attrs)
    counts = elements_in(x, **attrs)
    if count_include_pad:  # The padding counts, but not the overhang.
        pairs = list(
            zip(placed_windows(x.shape[2:], attrs["kernel_shape"], **attrs), windows, strict=True)
        )
        padded = [n + w.before + w.after for n, (w, _) in zip(x.shape[2:], pairs, strict=True)]
        rest = [replace(w, before=0, after=w.after - plain.after) for plain, w in pairs]
        counts = combine(np.add, np.ones((1, 1, *padded), "float32"), rest)
    return np.asarray(combine(np.add, x, windows) / counts)


def window_sum(x: Array, **attrs: Any) -> Array:
    return combine(np.add, x, pool_windows(x, **attrs))


def spatial_axes(x: Array) -> Shape:
    require(x.ndim > 2, "it needs a spatial axis")
    return tuple(range(2, x.ndim))


def image_sum(x: Array, **_: Any) -> Array:
    return np.asarray(x.sum(spatial_axes(x), keepdims=True))


def allowance(x: Array, kernel_shape: Shape = (), **_: Any) -> float:
    """Return the factor by which the error of a window's sum exceeds that of a few terms."""
    return 1 + math.prod(kernel_shape or x.shape[2:]) / 32


def norm_pool(
    name: str, total: Callable[..., Array], draw: Draw, specified: Callable[..., Any], **more: Any
) -> OnnxOperator:
    """Return the record of a pool that takes the p-norm of what `total` sums."""

    def norm(x: Array, *, p: float, **attrs: Any) -> Array:
        return np.asarray(total(np.abs(x) ** p, **attrs) ** (1 / p))

    def magnitude(x: Array, **attrs: Any) -> Array:
        y = norm(x, **attrs)  # The rounding of 1 / p is magnified by the logarithm.
        return np.asarray(y * (allowance(x, **attrs) + np.abs(np.log(np.where(y > 0, y, 1))) / 2))

    def stable(x: Array, *, p: float, **attrs: Any) -> Any:
        return is_in_range(total(sizes(x) ** p, **attrs), x.dtype) & specified(x, **attrs)

    more.update(magnitude=magnitude, stable=stable, precision="float32", family="LpPool")
    return layer(name, norm, draw, terms=lambda args, result: 4, frequency=0.6, **more)


def windowed_draw(op: str) -> Draw:
    def draw(d: Draft) -> Call:
        x = image(d, op)
        attrs = window_attributes(d, op, draw_windows(d, x.shape[2:], pad_within_half=True))
        if op == "MaxPool" and coin_flip(d, 0.2):
            attrs |= {OUTPUTS: 2, "storage_order": maybe(d, 1, 0.3)}
        return call(
            x,
            ceil_mode=option(d, op, "ceil_mode", 1, 1, 0, chance=0.4),
            count_include_pad=option(d, op, "count_include_pad", 1, 1, 0),
            p=option(d, op, "p", 1, 2, 3),
            **attrs,
        )

    return draw


def global_draw(op: str) -> Draw:
    return lambda d: call(image(d, op), p=option(d, op, "p", 1, 2, 3))


def unpooled_shape(shape: Shape, *, kernel_shape: Shape, **attrs: Any) -> Shape:
    pairs = zip(given_windows(kernel_shape, **attrs), shape[2:], strict=True)
    return (*shape[:2], *((n - 1) * w.stride + w.size - w.before - w.after for w, n in pairs))


def indices_are_sound(x: Array, indices: Array, *_: Array, **attrs: Any) -> bool:
    """Return whether the indices are distinct, and within the result."""
    is_inside = (indices >= 0) & (indices < math.prod(unpooled_shape(x.shape, **attrs)))
    return bool(is_inside.all()) and np.unique(indices).size == indices.size


def draw_max_unpool(d: Draft) -> Call:
    x = image(d, "MaxUnpool")
    kernel = tuple(pick(d, 2, 2, 3) for _ in x.shape[2:])
    pads = tuple(d.rng.randint(0, (size - 1) // 2) for size in kernel * 2)
    strides = pick(d, None, kernel, (2,) * len(kernel))
    attrs = call(kernel_shape=kernel, strides=strides, pads=maybe(d, pads, 0.4)).attrs
    shape = unpooled_shape(x.shape, **attrs)
    indices = np.reshape(sorted(d.rng.sample(range(math.prod(shape)), x.size)), x.shape)
    return call(x, fixed(d, indices, "int64"), output_shape=rarely(d, shape), **attrs)


OPERATORS = [
    layer(
        "MaxPool",
        max_pool,
        windowed_draw("MaxPool"),
        Accuracy.EXACT,
        stable=max_pool_stable,
        frequency=2,
        **WINDOWED,
    ),
    layer(
        "AveragePool",
        average_pool,
        windowed_draw("AveragePool"),
        stable=is_specified,
        magnitude=lambda x, **attrs: average_pool(sizes(x), **attrs) * allowance(x, **attrs),
        terms=lambda args, result: 1,
        frequency=2,
        **WINDOWED,
    ),
    norm_pool("LpPool", window_sum, windowed_draw("LpPool"), is_specified, **WINDOWED),
    norm_pool("GlobalLpPool", image_sum, global_draw("GlobalLpPool"), lambda x, **_: True),
    layer(
        "GlobalMaxPool",
        lambda x, **_: x.max(spatial_axes(x), keepdims=True),
        global_draw("GlobalMaxPool"),
        Accuracy.EXACT,
        frequency=0.4,
    ),
    layer(
        "GlobalAveragePool",
        lambda x, **_: x.mean(spatial_axes(x), keepdims=True),
        global_draw("GlobalAveragePool"),
        terms=lambda args, result: math.prod(args[0].shape[2:]),
        frequency=0.5,
    ),
    operator("MaxUnpool", draw_max_unpool, defined=indices_are_sound, frequency=0.6),
]
