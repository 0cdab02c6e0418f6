"""Max and average pooling: sliding, global and adaptive."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from relayfuzz.frontends.native.operators.attributes import (
    Natural,
    Naturals,
    Positive,
    Positives,
    without_attributes,
)
from relayfuzz.frontends.native.operators.layouts import (
    apply_in_layout,
    draw_image,
    unblocked_counterpart,
)
from relayfuzz.operators.draft import Call, Draft, call, maybe
from relayfuzz.operators.images.windows import (
    SPATIAL,
    Window,
    channels_first,
    draw_window,
    per_axis,
    slide,
    window_attrs,
    windows_of,
)
from relayfuzz.operators.record import Accuracy, Dynamic, Operator, Reach
from relayfuzz.program.tensors import (
    FLOATS,
    NUMBERS,
    Array,
    Shape,
    extremes,
    is_float,
    require,
    require_size,
)

POOLED = {"max": NUMBERS, "avg": FLOATS}


def pooling(name: str, kind: str, meaning: Callable[..., Any], **more: Any) -> Operator:
    accuracy = Accuracy.EXACT if kind == "max" else Accuracy.ROUNDED
    return Operator(
        name=name,
        dtypes=POOLED[kind],
        meaning=meaning,
        accuracy=accuracy,
        reach=Reach.TRACED,
        **more,
    )


def pool_windows(x: Array, kind: str, windows: list[Window], ceil: bool, count_pad: bool) -> Array:
    """Pool over sliding windows.

    With `ceil`, the last window may hang over the padding. The overhang never counts.
    """
    inside = tuple(range(-len(windows), 0))
    overhangs = [
        -(n + w.before + w.after - w.span) % w.stride if ceil else 0
        for n, w in zip(x.shape[2:], windows, strict=True)
    ]
    reaching = [replace(w, after=w.after + n) for w, n in zip(windows, overhangs, strict=True)]
    ones = np.ones((1, 1, *x.shape[2:]), bool)
    counts = slide(ones, reaching).sum(inside)
    require(counts.all(), "a window covers only padding")
    if kind == "max":
        lowest = -np.inf if is_float(x) else extremes(x.dtype.name)[0]
        return np.asarray(slide(x, reaching, lowest).max(inside))
    if count_pad:
        ones = np.pad(ones, [(0, 0)] * 2 + [(w.before, w.after) for w in windows], "edge")
        hanging = [replace(w, before=0, after=n) for w, n in zip(windows, overhangs, strict=True)]
        counts = slide(ones, hanging).sum(inside)
    return np.asarray(slide(x, reaching).sum(inside) / counts)


def sliding_pool(kind: str, dims: int) -> Operator:
    def meaning(
        x: Array,
        *,
        pool_size: Positive | Positives = 1,
        strides: Positive | Positives = 1,
        dilation: Positive | Positives = 1,
        padding: Natural | Naturals = 0,
        layout: str = channels_first(dims),
        ceil_mode: bool = False,
        count_include_pad: bool = False,
    ) -> Array:
        windows = windows_of(dims, pool_size, strides, dilation, padding)
        return apply_in_layout(
            layout, dims, x, lambda x: pool_windows(x, kind, windows, ceil_mode, count_include_pad)
        )

    def draw(d: Draft) -> Call:
        x, layout, extents = draw_image(d, POOLED[kind], dims)
        windows = [draw_window(d, extent, pad_within_half=True) for extent in extents]
        return call(
            x,
            pool_size=tuple(w.size for w in windows),
            layout=layout,
            ceil_mode=maybe(d, True, 0.3),
            count_include_pad=maybe(d, True) if kind == "avg" else None,
            **window_attrs(windows),
        )

    name = f"nn.{kind}_pool{dims}d"
    attributes = "pool_size strides padding dilation layout ceil_mode"
    if kind == "avg":
        attributes += " count_include_pad"
    op = pooling(
        name,
        kind,
        meaning,
        draw=draw,
        relax=unblocked_counterpart(name, attributes),
        takes_dynamic=Dynamic.BATCH if dims == 2 else Dynamic.NONE,
        family=f"nn.{kind}_pool",
    )
    return op if kind == "avg" else without_attributes(op, "count_include_pad")


def pool_bins(x: Array, kind: str, sizes: Shape) -> Array:
    require_size([*x.shape[:2], *map(max, sizes, x.shape[2:])])
    reduce = np.max if kind == "max" else np.mean
    for axis, size in enumerate(sizes, start=2):
        extent = x.shape[axis]
        require(extent, "there is nothing to pool")
        bins = [range(i * extent // size, -(-(i + 1) * extent // size)) for i in range(size)]
        x = np.stack([reduce(x.take(indices, axis), axis) for indices in bins], axis)
    return x


def adaptive_pool(kind: str, dims: int) -> Operator:
    def meaning(
        x: Array,
        *,
        output_size: Positives | None = None,
        layout: str = channels_first(dims),
    ) -> Array:
        def pool(x: Array) -> Array:
            sizes = output_size or x.shape[2:]
            return pool_bins(x, kind, per_axis(sizes[0] if len(sizes) == 1 else sizes, dims))

        return apply_in_layout(layout, dims, x, pool)

    def draw(d: Draft) -> Call:
        x, layout, extents = draw_image(d, POOLED[kind], dims)
        size = tuple(d.rng.randint(1, extent + 1) for extent in extents)
        return call(x, output_size=maybe(d, size, 0.9), layout=layout)

    family = f"nn.adaptive_{kind}_pool"
    name = f"{family}{dims}d"
    relax = unblocked_counterpart(name, "output_size layout") if kind == "avg" else None
    return pooling(name, kind, meaning, draw=draw, relax=relax, family=family, frequency=0.5)


def global_pool(kind: str) -> Operator:
    def meaning(x: Array, *, layout: str = "NCHW") -> Array:
        return apply_in_layout(layout, 2, x, lambda x: pool_bins(x, kind, (1, 1)))

    def draw(d: Draft) -> Call:
        x, layout, _ = draw_image(d, POOLED[kind], 2)
        return call(x, layout=layout)

    family = f"nn.adaptive_{kind}_pool"
    relax = unblocked_counterpart(f"{family}2d", "layout", output_size=1) if kind == "avg" else None
    return pooling(
        f"nn.global_{kind}_pool2d",
        kind,
        meaning,
        draw=draw,
        relax=relax,
        takes_dynamic=Dynamic.BATCH,
        family=family,
        frequency=0.5,
    )


OPERATORS = [
    *(sliding_pool(kind, dims) for kind in POOLED for dims in SPATIAL),
    *(adaptive_pool(kind, dims) for kind in POOLED for dims in SPATIAL),
    *(global_pool(kind) for kind in POOLED),
]
