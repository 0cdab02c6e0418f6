"""Pooling over regions of interest, and the suppression of boxes that overlap."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from relayfuzz.frontends.onnx.operators.layers.parameters import data, fixed, pick, rarely
from relayfuzz.frontends.onnx.operators.layers.recording import layer
from relayfuzz.frontends.onnx.operators.operands import option
from relayfuzz.operators.draft import Call, Draft, Tensor, call, coin_flip, maybe
from relayfuzz.operators.images.interpolation import coordinate_error
from relayfuzz.operators.images.regions import FARTHEST, Span, align_region, pool_region
from relayfuzz.operators.record import Accuracy, Reach
from relayfuzz.program.tensors import Array, Shape, require

Bins = tuple[Array, Array]
"""Each region's bins, and a mask of those that are stable."""

PIXEL_MODES = ("half_pixel", "output_half_pixel")
CLOSE = 1e-5
"""The relative distance within which rounding may decide how two scores or overlaps compare."""


def pool_regions(
    x: Array, images: Array, corners: Array, size: Shape, pool: Callable[[Array, list[Span]], Bins]
) -> Bins:
    """Return the bins of regions that are given as (left, top, right, bottom), in pixels."""
    require(x.size and min(size) > 0, "there is nothing to pool")
    shape = (len(corners), x.shape[1], *size)
    bins, stable = np.zeros(shape), np.zeros(shape, bool)
    images = np.clip(np.nan_to_num(images).round(), 0, len(x) - 1).astype(int)
    corners = np.clip(np.nan_to_num(corners), -FARTHEST, FARTHEST)
    for i, (left, top, right, bottom) in enumerate(corners.tolist()):
        bins[i], stable[i] = pool(x[images[i]], [(top, bottom, size[0]), (left, right, size[1])])
    return bins, stable


def regions_are_sound(x: Array, images: Array, boxes: Array, scale: float) -> bool:
    """Return whether each region names an image, and has its corners in order and within reach."""
    in_order = (boxes[:, :2] < boxes[:, 2:]).all() and (np.abs(boxes * scale) < FARTHEST).all()
    return bool(in_order and np.isin(images, range(len(x))).all())


def roi_align(
    x: Array, boxes: Array, images: Array, *, mode: str, sampling_ratio: int, **attrs: Any
) -> Bins:
    is_shifted = attrs.get("coordinate_transformation_mode") == "half_pixel"
    corners = boxes.astype("float64") * attrs["spatial_scale"] - 0.5 * is_shifted
    size = attrs["output_height"], attrs["output_width"]
    bins, stable = pool_regions(
        x,
        images,
        corners,
        size,
        lambda image, spans: align_region(image, spans, sampling_ratio, is_shifted, mode),
    )
    # For "max", ONNX's text compares the samples, and its implementations the terms of each sample.
    return bins, stable & (mode == "avg")


def max_roi_pool(
    x: Array, rois: Array, *, pooled_shape: Shape, spatial_scale: float, **_: Any
) -> Bins:
    corners = rois[:, 1:].astype("float64") * spatial_scale
    return pool_regions(x, rois[:, 0], corners, pooled_shape, pool_region)


def draw_regions(d: Draft, x: Tensor, scale: float | None) -> list[list[float]]:
    """Return rows of (image, left, top, right, bottom), some of which reach past the image."""

    def span(extent: int) -> list[float]:
        ends = sorted(d.rng.sample(range(-1, 2 * extent + 2), 2))
        return [(end / 2 + pick(d, 0.125, 0.25)) / (scale or 1) for end in ends]

    boxes = ((span(x.shape[3]), span(x.shape[2])) for _ in range(d.rng.randint(1, 4)))
    return [
        [d.rng.randrange(x.shape[0]), left, top, right, bottom]
        for (left, right), (top, bottom) in boxes
    ]


def draw_roi_align(d: Draft) -> Call:
    x, scale = data(d, "RoiAlign", [4]), pick(d, None, None, 0.5, 0.25, 2.0)
    regions = np.array(draw_regions(d, x, scale))
    return call(
        x,
        fixed(d, regions[:, 1:], x.dtype),
        fixed(d, regions[:, 0], "int64"),
        spatial_scale=scale,
        output_height=pick(d, None, 2, 3),
        output_width=pick(d, None, 2, 4),
        sampling_ratio=pick(d, None, 0, 1, 2, 3),
        mode=rarely(d, "avg"),
        coordinate_transformation_mode=option(
            d, "RoiAlign", "coordinate_transformation_mode", *PIXEL_MODES
        ),
    )


def draw_max_roi_pool(d: Draft) -> Call:
    x, scale = data(d, "MaxRoiPool", [4]), pick(d, None, None, 0.5, 2.0)
    rois = fixed(d, draw_regions(d, x, scale), x.dtype)
    return call(
        x, rois, pooled_shape=(pick(d, 1, 2, 2, 4, 3), pick(d, 1, 2, 4)), spatial_scale=scale
    )


def overlaps(boxes: Array, index: int, is_centred: int) -> Array:
    """Return one box's intersection with every box, over their union."""
    first, second = boxes[:, :2].astype("float64"), boxes[:, 2:].astype("float64")
    if is_centred:
        first, second = first - second / 2, first + second / 2
    low, high = np.minimum(first, second), np.maximum(first, second)
    shared = np.maximum(np.minimum(high, high[index]) - np.maximum(low, low[index]), 0).prod(1)
    areas = (high - low).prod(1)
    return np.asarray(shared / np.where(shared > 0, areas + areas[index] - shared, 1))


def selections(
    boxes: Array, scores: Array, *settings: Array | None, center_point_box: int, **_: Any
) -> Iterator[tuple[Shape, bool]]:
    """Yield the (batch, class, box) of each selection, and whether no near tie bears on it."""
    require(boxes.shape == (len(scores), scores.shape[2], 4), "the boxes do not fit the scores")
    given = zip([*settings, None, None, None], (0, 0.0, -np.inf), strict=False)
    most, largest_overlap, least_score = (
        default if x is None else x.item() for x, default in given
    )
    for batch, kind in np.ndindex(scores.shape[:2]):
        row = scores[batch, kind]
        is_marginal = np.isclose(row, least_score, CLOSE, 0)
        left = (row > least_score) | is_marginal
        for _count in range(min(int(most), len(row))):
            if not left.any():
                break
            best = int(np.flatnonzero(left)[row[left].argmax()])
            left[best] = False
            is_tied = np.isclose(row[left], row[best], CLOSE, 0).any()
            yield (batch, kind, best), not is_tied and not is_marginal[best]
            shares = overlaps(boxes[batch], best, center_point_box)
            is_close = (np.abs(shares - largest_overlap) < CLOSE) & (shares > 0)
            is_marginal |= is_close
            left &= (shares <= largest_overlap) | is_close


def non_max_suppression(*inputs: Any, **attrs: Any) -> Array:
    return np.array([chosen for chosen, _ in selections(*inputs, **attrs)], "int64").reshape(-1, 3)


def draw_non_max_suppression(d: Draft) -> Call:
    batches, classes, count = pick(d, 1, 1, 2), pick(d, 1, 2, 3), d.rng.randint(2, 8)
    is_centred = coin_flip(d, 0.3)

    def box() -> list[float]:
        place, size = (
            [d.rng.randint(*bounds) / 8 for _ in range(2)] for bounds in [(0, 16), (6, 24)]
        )
        far = [a + b for a, b in zip(place, size, strict=True)]
        return place + size if is_centred else far + place if coin_flip(d, 0.1) else place + far

    shape = batches, classes, count
    scores = (
        np.reshape(d.rng.sample(range(pick(d, -40, 1, 1), 100), batches * classes * count), shape)
        / 100
    )
    shaped = (lambda x: x) if coin_flip(d) else (lambda x: (x,))  # Exporters give vectors of one.
    return call(
        fixed(d, [[box() for _ in range(count)] for _ in range(batches)], "float32"),
        fixed(d, scores, "float32")
        if coin_flip(d)
        else d.new_input("float32", shape, (0.01, 0.99)),
        max_output_boxes_per_class=maybe(d, shaped(d.rng.randint(1, count + 1)), 0.95),
        iou_threshold=maybe(d, shaped(pick(d, 0.0, 0.11, 0.3, 0.55)), 0.85),
        score_threshold=maybe(d, shaped(pick(d, 0.0, 0.255, -0.105))),
        center_point_box=1 if is_centred else rarely(d, 0),
    )


OPERATORS = [
    layer(
        "RoiAlign",
        lambda *inputs, **attrs: roi_align(*inputs, **attrs)[0],
        draw_roi_align,
        reach=Reach.WHOLE,
        choices={"mode": ("avg", "max"), "coordinate_transformation_mode": PIXEL_MODES},
        stable=lambda *inputs, **attrs: roi_align(*inputs, **attrs)[1],
        defined=lambda x, boxes, images, spatial_scale, **_: regions_are_sound(
            x, images, boxes, spatial_scale
        ),
        magnitude=lambda x, *_, **attrs: coordinate_error(x, "linear"),
        terms=lambda args, result: 16,
        frequency=0.7,
    ),
    layer(
        "MaxRoiPool",
        lambda *inputs, **attrs: max_roi_pool(*inputs, **attrs)[0],
        draw_max_roi_pool,
        Accuracy.EXACT,
        Reach.WHOLE,
        stable=lambda *inputs, **attrs: max_roi_pool(*inputs, **attrs)[1],
        defined=lambda x, rois, spatial_scale, **_: regions_are_sound(
            x, rois[:, 0], rois[:, 1:], spatial_scale
        ),
        frequency=0.4,
    ),
    layer(
        "NonMaxSuppression",
        non_max_suppression,
        draw_non_max_suppression,
        Accuracy.JUMP,
        Reach.WHOLE,
        defined=lambda *inputs, **attrs: all(sure for _, sure in selections(*inputs, **attrs)),
        data_arguments=0,
        dynamic=True,
        frequency=0.4,
    ),
]
