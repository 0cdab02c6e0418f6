"""Sampling an image on a grid, and the grid of an affine map."""

from typing import Any

import numpy as np

from relayfuzz.frontends.onnx.operators.layers.parameters import data, pick, rarely
from relayfuzz.frontends.onnx.operators.layers.recording import layer
from relayfuzz.frontends.onnx.operators.operands import allowed, opset_of
from relayfuzz.operators.draft import Call, Draft, call, maybe
from relayfuzz.operators.images.grids import pixel_coordinates, sample_grid
from relayfuzz.operators.images.interpolation import clear_of_jumps, coordinate_error
from relayfuzz.operators.record import Reach
from relayfuzz.program.tensors import FLOATS, Array, float_limits, is_float, require

PADDINGS = ("zeros", "border", "reflection")
FARTHEST = 64
"""How far a grid may reach, where the image spans -1 to 1, before its rounding is too large."""


def grid_sample(
    x: Array, grid: Array, *, mode: str, padding_mode: str, align_corners: int, **_: Any
) -> Array:
    require(x.size, "there is nothing to sample")
    return sample_grid(x, np.moveaxis(grid, -1, 1), mode, padding_mode, bool(align_corners))


def grid_sample_stable(x: Array, grid: Array, *, mode: str, align_corners: int, **_: Any) -> Array:
    """Return the samples that are neither far outside the image nor tied between two pixels."""
    clear = np.asarray((np.abs(grid) <= FARTHEST).all(-1) & (is_float(x) or mode == "nearest"))
    clear &= is_float(x) or bool((np.abs(x.astype("float64")) <= 2**24).all())
    if mode == "nearest":
        for at, extent in pixel_coordinates(x, np.moveaxis(grid, -1, 1), bool(align_corners)):
            blur = 2 * float(float_limits(grid.dtype).eps) * (extent + np.abs(at))
            clear &= clear_of_jumps(at, extent, "round") & (
                np.round(at - blur) == np.round(at + blur)
            )
    return np.asarray(clear[:, None])


def draw_grid_sample(d: Draft) -> Call:
    is_new = opset_of(d) >= 20
    x = data(d, "GridSample", [pick(d, 4, 4, 4, 4, 5, 5, 3) if is_new else 4])
    linear, cubic = ("linear", "cubic") if is_new else ("bilinear", "bicubic")
    dtype = rarely(d, "float32") or x.dtype if x.dtype in FLOATS else "float32"
    shape = (x.shape[0], *(d.rng.randint(1, 4) for _ in x.shape[2:]), x.rank - 2)
    return call(
        x,
        d.tensor_of_type(dtype, shape, pick(d, (-1.0, 1.0), (-1.4, 1.4), (-2.5, 2.5))),
        mode=pick(d, None, linear, "nearest", cubic) if x.dtype in FLOATS else "nearest",
        padding_mode=pick(d, None, *PADDINGS),
        align_corners=pick(d, None, 0, 1, 1),
    )


def affine_grid(theta: Array, size: Array, *, align_corners: int, **_: Any) -> Array:
    extents = size.tolist()[2:]
    require(theta.shape == (size[0], len(extents), len(extents) + 1), "theta does not fit the size")
    lines = (np.linspace(-1, 1, n) * (1 if align_corners else (n - 1) / n) for n in extents)
    points = np.stack([*np.meshgrid(*lines, indexing="ij")[::-1], np.ones(extents)], -1)
    return np.asarray(np.einsum("...j,nij->n...i", points, theta))


def affine_grid_magnitude(theta: Array, size: Array, **_: Any) -> Array:
    return np.expand_dims(np.abs(theta).sum(-1), tuple(range(1, len(size) - 1)))


def draw_affine_grid(d: Draft) -> Call:
    dims, batch = pick(d, 2, 2, 3), d.rng.randint(1, 3)
    theta = d.tensor_of_type(d.dtype(allowed(d, "AffineGrid")), (batch, dims, dims + 1), (-2, 2))
    size = (batch, pick(d, 1, 3), *(pick(d, 1, 2, 2, 3, 4, 5) for _ in range(dims)))
    return call(theta, size=size, align_corners=maybe(d, pick(d, 0, 1, 1), 0.7))


OPERATORS = [
    layer(
        "GridSample",
        grid_sample,
        draw_grid_sample,
        reach=Reach.WHOLE,
        choices={
            "mode": ("nearest", "linear", "cubic", "bilinear", "bicubic"),
            "padding_mode": PADDINGS,
        },
        stable=grid_sample_stable,
        magnitude=lambda x, grid, mode, **_: coordinate_error(x, mode),
        terms=lambda args, result: 16,
        precision="float32",
    ),
    layer(
        "AffineGrid",
        affine_grid,
        draw_affine_grid,
        # One element has no corners to align.
        stable=lambda theta, size, align_corners, **_: not align_corners or size[2:].min() > 1,
        magnitude=affine_grid_magnitude,
        terms=lambda args, result: 4,
        precision="float32",
        frequency=0.6,
    ),
]
