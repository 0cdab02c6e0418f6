"""Pooling over regions of interest. A region is a row of (image, left, top, right, bottom)."""

from collections.abc import Callable, Iterator
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from relayfuzz.frontends.native.operators.attributes import Positive
from relayfuzz.frontends.native.operators.gathering import clip_indices, in_range
from relayfuzz.frontends.native.operators.layouts import apply_in_layout
from relayfuzz.frontends.native.operators.sampling import SAMPLED
from relayfuzz.frontends.native.relax.sharing import own
from relayfuzz.operators.draft import Call, Draft, call, coin_flip, maybe, nonempty_tensor
from relayfuzz.operators.images.interpolation import (
    coordinate_error,
)
from relayfuzz.operators.images.regions import FARTHEST, Span, align_region, pool_region
from relayfuzz.operators.images.windows import per_axis
from relayfuzz.operators.record import SAME, Accuracy, Operator, Reach
from relayfuzz.program.tensors import Array, Shape, require, require_size

Scale = Annotated[float, Field(gt=0, le=16)]
PooledSize = Positive | tuple[Positive, Positive]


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
