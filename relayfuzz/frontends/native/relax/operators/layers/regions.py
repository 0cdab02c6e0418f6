"""Pooling over regions of interest. A region is a row of (image, left, top, right, bottom)."""

import math
from collections.abc import Callable, Iterator
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from relayfuzz.frontends.native.operators.attributes import Positive
from relayfuzz.frontends.native.operators.gathering import clip_indices, in_range
from relayfuzz.frontends.native.operators.interpolation import (
    clear_of_jumps,
    coordinate_error,
    coordinate_tolerance,
)
from relayfuzz.frontends.native.operators.layouts import apply_in_layout
from relayfuzz.frontends.native.operators.resize_plan import ResizePlan
from relayfuzz.frontends.native.operators.sampling import SAMPLED
from relayfuzz.frontends.native.operators.windows import per_axis
from relayfuzz.frontends.native.relax.sharing import own
from relayfuzz.operators.draft import Call, Draft, call, coin_flip, maybe, nonempty_tensor
from relayfuzz.operators.record import SAME, Accuracy, Operator, Reach
from relayfuzz.program.tensors import Array, Shape, require, require_size

Scale = Annotated[float, Field(gt=0, le=16)]
PooledSize = Positive | tuple[Positive, Positive]

FARTHEST = 1024
"""How many pixels from the origin a corner may lie. The work grows with the region."""

Span = tuple[float, float, int]
"""Where a region starts and ends along one axis, in pixels, and its number of bins."""

BILINEAR = ResizePlan("NCHW", (), "linear", "asymmetric")


def regions_of(
    x: Array, rois: Array, size: int | Shape, scale: float
) -> Iterator[tuple[Array, list[Span]]]:
    """Yield each region's image, as (C, H, W), with its spans along the rows and the columns."""
    require(rois.shape[1:] == (5,) and 0 < len(rois) <= 1024, "it takes 1 to 1024 rows of five")
    require(x.size, "there is nothing to pool")
    rows, columns = per_axis(size, 2)
    require_size([len(rois), x.shape[1], rows, columns])
    wide = np.nan_to_num(rois.astype("float64"))
    corners = np.clip(wide[:, 1:] * scale, -FARTHEST, FARTHEST).tolist()
    images = clip_indices(wide[:, 0].round(), len(x))
    for image, (left, top, right, bottom) in zip(images, corners, strict=True):
        yield x[image], [(top, bottom, rows), (left, right, columns)]


def regions_are_sound(x: Array, rois: Array, *, spatial_scale: float, **attrs: Any) -> bool:
    """Return whether each region names an image, and has its corners in order and within reach."""
    images, corners = rois[:, 0], rois[:, 1:]
    in_order = (corners[:, :2] < corners[:, 2:]).all()
    is_near = (np.abs(corners * spatial_scale) < FARTHEST).all()
    return bool(in_range(images, len(x)) and (images % 1 == 0).all() and in_order and is_near)


def sample_points(span: Span, extent: int, ratio: int, aligned: bool) -> tuple[Array, Array]:
    """Return where each bin is sampled, as (bin, sample), and the bins that rounding leaves alone.

    `aligned` lets a region be smaller than a pixel. It does not move the corners by half a pixel.
    """
    start, end, bins = span
    width = (end - start if aligned else max(end - start, 1)) / bins
    count = ratio if ratio > 0 else max(math.ceil(width), 1)
    at = start + width * (np.arange(bins)[:, None] + (np.arange(count) + 0.5) / count)
    from_an_edge = np.minimum(np.abs(at + 1), np.abs(at - extent)).min(1)
    count_is_clear = ratio > 0 or clear_of_jumps(np.asarray(width), extent, "ceil")
    return at, np.asarray(count_is_clear & (from_an_edge > coordinate_tolerance(extent)))


def align_region(
    image: Array, spans: list[Span], ratio: int, aligned: bool, mode: str
) -> tuple[Array, Array]:
    """Return a region's bins, and which are stable. A sample well outside the image reads zero."""
    clear = np.asarray(True)
    for span, extent in zip(spans, image.shape[1:], strict=True):
        at, sure = sample_points(span, extent, ratio, aligned)
        require_size([image.size // extent, at.size])
        samples = BILINEAR.read(np.moveaxis(image, 1, -1), at)
        image, clear = np.where((at < -1) | (at > extent), 0, samples), clear[..., None] & sure
    return (np.mean if mode == "avg" else np.max)(image, (2, 4)), clear


def bin_edges(span: Span, extent: int) -> tuple[list[slice], Array]:
    """Return each bin's pixels, and the bins that rounding leaves alone."""
    start, end, bins = span
    first = round(start)
    length = max(round(end) - first + 1, 1)
    edges = np.arange(bins + 1) * length / bins
    lows, highs = (
        np.clip(first + side, 0, extent).astype(int)
        for side in (np.floor(edges[:-1]), np.ceil(edges[1:]))
    )
    is_sure = (edges % 1 != 0) | (edges == 0) | (length * 64 % bins == 0)
    corners_are_clear = clear_of_jumps(np.array([start, end]), extent, "round").all()
    return [*map(slice, lows, highs)], is_sure[:-1] & is_sure[1:] & corners_are_clear


def pool_region(image: Array, spans: list[Span]) -> tuple[Array, Array]:
    """Return a region's bins, and which are stable. A bin outside the image is zero."""
    (rows, sure_rows), (columns, sure_columns) = map(bin_edges, spans, image.shape[1:])
    pooled = np.zeros((len(image), len(rows), len(columns)))
    for i, j in np.ndindex(pooled.shape[1:]):
        if (pixels := image[:, rows[i], columns[j]]).size:
            pooled[:, i, j] = pixels.max((1, 2))
    return pooled, sure_rows[:, None] & sure_columns


Part = Callable[[Array, Array], Array]
"""It picks from a region's bins and their stability."""


def roi_align(part: Part) -> Callable[..., Array]:
    def meaning(
        x: Array,
        rois: Array,
        *,
        pooled_size: PooledSize,
        spatial_scale: Scale,
        sample_ratio: Annotated[int, Field(ge=-1, le=64)] = -1,
        aligned: bool = False,
        layout: Literal["NCHW", "NHWC"] = "NCHW",
        mode: Literal["avg", "max"] = "avg",
    ) -> Array:
        def pool(x: Array) -> Array:
            regions = regions_of(x, rois, pooled_size, spatial_scale)
            return np.stack([part(*align_region(*r, sample_ratio, aligned, mode)) for r in regions])

        return apply_in_layout(layout, 2, x, pool)

    return meaning


def roi_pool(part: Part) -> Callable[..., Array]:
    def meaning(
        x: Array,
        rois: Array,
        *,
        pooled_size: PooledSize,
        spatial_scale: Scale,
        layout: Literal["NCHW"] = "NCHW",
    ) -> Array:
        def pool(x: Array) -> Array:
            regions = regions_of(x, rois, pooled_size, spatial_scale)
            return np.stack([part(*pool_region(*region)) for region in regions])

        return apply_in_layout(layout, 2, x, pool)

    return meaning


def draw_regions(d: Draft, layout: str = "NCHW", **attrs: Any) -> Call:
    x, scale = nonempty_tensor(d, SAMPLED, [4]), d.rng.choice([1.0, 1.0, 0.5, 0.25])
    extents = [x.shape[layout.index(letter)] for letter in "WH"]

    def draw_region() -> list[float]:
        spans = [sorted(d.rng.sample(range(-7, 7 * n + 14), 2)) for n in extents]
        corners = [span[side] / 7 / scale for side in (0, 1) for span in spans]
        return [d.rng.randrange(x.shape[0]), *corners]

    rois = d.constant([draw_region() for _ in range(d.rng.randint(1, 3))], x.dtype)
    size = d.rng.choice([d.rng.randint(1, 4), (d.rng.randint(1, 4), d.rng.randint(1, 4))])
    return call(x, rois, pooled_size=size, spatial_scale=scale, layout=layout, **attrs)


def draw_roi_align(d: Draft) -> Call:
    return draw_regions(
        d,
        "NHWC" if coin_flip(d, 0.3) else "NCHW",
        sample_ratio=d.rng.choice([None, 0, 1, 2, 3]),
        aligned=maybe(d, True),
        mode=maybe(d, "max", 0.3),
    )


def region_pooling(
    name: str, rule: Callable[[Part], Callable[..., Array]], **more: Any
) -> Operator:
    stability = rule(lambda bins, clear: np.broadcast_to(clear, bins.shape))
    return own(
        name,
        dtypes=SAMPLED,
        argument_dtypes=(SAME, SAME),
        meaning=rule(lambda bins, clear: bins),
        defined=regions_are_sound,
        stable=lambda *args, **attrs: stability(*args, **attrs).astype(bool),
        reach=Reach.WHOLE,
        frequency=0.2,
        **more,
    )


OPERATORS = [
    region_pooling(
        "vision.roi_align",
        roi_align,
        draw=draw_roi_align,
        accuracy=Accuracy.ROUNDED,
        magnitude=lambda x, rois, **attrs: coordinate_error(x, "linear"),
        precision="float32",
    ),
    region_pooling("vision.roi_pool", roi_pool, draw=draw_regions, accuracy=Accuracy.EXACT),
]
