"""Sampling an image at the points of a grid, which is (N, spatial axis, *positions)."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from relayfuzz.operators.images.interpolation import Taps, clamp_tap, taps_at
from relayfuzz.program.tensors import Array, require, require_size


def pixel_coordinates(x: Array, grid: Array, align_corners: bool) -> list[tuple[Array, int]]:
    """Return each spatial axis's coordinates and extent. The grid names the last axis first."""
    pairs = zip(grid.swapaxes(0, 1)[::-1].astype("float64"), x.shape[2:], strict=True)
    return [
        ((g + 1) / 2 * (n - 1) if align_corners else (g + 1) / 2 * n - 0.5, n) for g, n in pairs
    ]


def sample_grid(
    x: Array, grid: Array, method: str, padding_mode: str, align_corners: bool
) -> Array:
    """Return the samples in float64. The grid spans the image from -1 to 1."""
    require(grid.shape[:2] == (len(x), x.ndim - 2), "the grid has the wrong batch or depth")
    require_size([*x.shape[:2], *grid.shape[2:]])

    def apply_padding(at: Array, extent: int) -> Array:
        low, span = (0, extent - 1) if align_corners else (-0.5, extent)
        if padding_mode == "reflection" and span:
            at = low + span - np.abs((at - low) % (2 * span) - span)
        return at if padding_mode == "zeros" else np.clip(at, 0, extent - 1)

    def taps(at: Array, extent: int) -> Taps:
        if method.endswith("cubic"):  # With the coefficient of PyTorch, where the operator began.
            return [(apply_padding(tap, extent), w) for tap, w in taps_at(at, method, alpha=-0.75)]
        return taps_at(apply_padding(at, extent), method)

    return read_taps(x, [taps(*axis) for axis in pixel_coordinates(x, grid, align_corners)])


def read_taps(x: Array, taps: Sequence[Taps]) -> Array:
    """Return the weighted sum over every choice of one tap for each spatial axis.

    A tap is (N, *positions), and reads zero outside the image.
    """
    inside = [
        [(clamp_tap(tap, extent), w * (tap == clamp_tap(tap, extent))) for tap, w in along]
        for along, extent in zip(taps, x.shape[2:], strict=True)
    ]
    shape = taps[0][0][0].shape
    images = np.arange(len(x)).reshape(-1, *[1] * (len(shape) - 1))
    total = np.zeros((*shape, x.shape[1]))
    for corner in product(*inside):
        places, weights = zip(*corner, strict=True)
        total += np.moveaxis(x, 1, -1)[images, *places] * np.prod(weights, 0)[..., None]
    return np.moveaxis(total, -1, 1)
