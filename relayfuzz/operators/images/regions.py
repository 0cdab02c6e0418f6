"""Pooling one region of an image into bins, from samples or from whole pixels."""

import math

import numpy as np

from relayfuzz.operators.images.interpolation import (
    clear_of_jumps,
    coordinate_tolerance,
    taps_at,
    weighted_mean,
)
from relayfuzz.program.tensors import Array, require_size

FARTHEST = 1024
"""How many pixels from the origin a corner may lie. The work grows with the region."""

Span = tuple[float, float, int]
"""Where a region starts and ends along one axis, in pixels, and its number of bins."""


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
        samples = weighted_mean(np.moveaxis(image, 1, -1), taps_at(at, "linear"))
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
