"""Spatial axes, padding and sliding windows, which convolution and pooling share."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from relayfuzz.operators.draft import Draft, coin_flip
from relayfuzz.program.tensors import MAX_ELEMENTS, Array, Shape, require, require_size

SPATIAL = {1: "W", 2: "HW", 3: "DHW"}


def channels_first(dims: int) -> str:
    return f"NC{SPATIAL[dims]}"


def channels_last(dims: int) -> str:
    return f"N{SPATIAL[dims]}C"


def per_axis(value: int | Shape, dims: int) -> Shape:
    values = (value,) * dims if isinstance(value, int) else value
    require(len(values) == dims, f"{list(values)} should have {dims} numbers")
    return values


@dataclass(frozen=True)
class Window:
    """A window slides along one axis, which is padded by `before` and `after`."""

    size: int
    stride: int
    dilation: int
    before: int
    after: int

    @property
    def span(self) -> int:
        return (self.size - 1) * self.dilation + 1


def windows_of(
    dims: int, size: int | Shape, strides: int | Shape, dilation: int | Shape, padding: int | Shape
) -> list[Window]:
    """Return the window of each spatial axis.

    `padding` is one number, one for each axis, or all the fronts and then all the backs.
    """
    if isinstance(padding, int) or len(padding) != 2 * dims:
        padding = per_axis(padding, dims) * 2
    columns = [per_axis(value, dims) for value in (size, strides, dilation)]
    return [Window(*row) for row in zip(*columns, padding[:dims], padding[dims:], strict=True)]


def slide(x: Array, windows: list[Window], fill: float = 0) -> Array:
    """Return the windows over (N, C, *spatial), in the shape (N, C, *positions, *window)."""
    padded = [n + w.before + w.after for n, w in zip(x.shape[2:], windows, strict=True)]
    require_size([*x.shape[:2], *padded])
    fits = all(w.span <= n for n, w in zip(padded, windows, strict=True))
    require(fits, "the window is larger than the padded input")
    x = np.pad(x, [(0, 0), (0, 0), *((w.before, w.after) for w in windows)], constant_values=fill)
    view = sliding_window_view(x, [w.span for w in windows], tuple(range(2, x.ndim)))
    steps = [1, 1, *(w.stride for w in windows), *(w.dilation for w in windows)]
    slid: Array = view[tuple(slice(None, None, step) for step in steps)]
    require(math.prod(slid.shape) <= 4 * MAX_ELEMENTS, "the windows are past the size limit")
    return slid


def spread(x: Array, strides: Shape, fill: float = 0) -> Array:
    """Return `x` with `stride - 1` new elements between any two neighbours."""
    shape = [
        (n - 1) * stride + 1 for n, stride in zip(x.shape, per_axis(strides, x.ndim), strict=True)
    ]
    require_size(shape)
    y = np.full(shape, fill, x.dtype)
    y[tuple(slice(None, None, stride) for stride in strides)] = x
    return y


def draw_window(d: Draft, extent: int, *, pad_within_half: bool = False) -> Window:
    size, stride = d.rng.choice([1, 2, 3, 3]), d.rng.choice([1, 1, 1, 2, 3])
    dilation = 2 if coin_flip(d, 0.15) else 1
    most = size // 2 if pad_within_half else 2
    before = d.rng.randint(0, most) if coin_flip(d) else 0
    after = before if coin_flip(d, 0.7) else d.rng.randint(0, most)
    window = Window(size, stride, dilation, before, after)
    return window if window.span <= extent + before + after else Window(1, stride, 1, 0, 0)


def window_attrs(windows: list[Window]) -> dict[str, Shape]:
    return {
        "strides": tuple(w.stride for w in windows),
        "dilation": tuple(w.dilation for w in windows),
        "padding": tuple(w.before for w in windows) + tuple(w.after for w in windows),
    }
