"""Sampling an image on a grid, and morphological dilation."""

from typing import Any, Literal

import numpy as np

from relayfuzz.frontends.native.operators.attributes import Positives
from relayfuzz.frontends.native.operators.layouts import (
    apply_in_layout,
    convert_layout,
    draw_image,
    unblocked_counterpart,
)
from relayfuzz.operators.draft import Call, Draft, call, coin_flip, maybe, nonempty_tensor
from relayfuzz.operators.images.grids import pixel_coordinates, sample_grid
from relayfuzz.operators.images.interpolation import (
    clear_of_jumps,
    coordinate_error,
)
from relayfuzz.operators.images.windows import draw_window, per_axis, slide, windows_of
from relayfuzz.operators.record import SAME, Accuracy, Operator, Reach
from relayfuzz.operators.relax import (
    relax_call,
)
from relayfuzz.program.tensors import FLOATS, Array, require, require_size

SAMPLED = ("float32", "float64")


def affine_grid(theta: Array, *, target_shape: Positives) -> Array:
    require(theta.shape[1:] == (2, 3), "it takes a batch of 2 by 3 matrices")
    require(min(per_axis(target_shape, 2)) > 1, "the target's extents must be above 1")
    require_size([len(theta), 3, *target_shape])
    ys, xs = np.meshgrid(*(np.linspace(-1, 1, n) for n in target_shape), indexing="ij")
    return np.tensordot(theta, np.stack([xs, ys, np.ones(xs.shape)]), 1).astype(theta.dtype)


def draw_affine_grid(d: Draft) -> Call:
    theta = d.tensor_of_type(d.dtype(SAMPLED), (d.rng.randint(1, 3), 2, 3), (-1, 1))
    return call(theta, target_shape=(d.rng.randint(2, 6), d.rng.randint(2, 6)))


def grid_sample(
    x: Array,
    grid: Array,
    *,
    method: Literal["nearest", "bilinear", "bicubic"] = "bilinear",
    layout: Literal["NCHW", "NCDHW"] = "NCHW",
    padding_mode: Literal["zeros", "border", "reflection"] = "zeros",
    align_corners: bool = True,
) -> Array:
    require(x.size and x.ndim == grid.ndim == len(layout), f"both must have the rank of {layout}")
    require(method != "bicubic" or x.ndim == 4, "bicubic is for two dimensions")
    return sample_grid(x, grid, method, padding_mode, align_corners).astype(x.dtype)


def grid_sample_stable(x: Array, grid: Array, **attrs: Any) -> Array:
    """Return the samples that are neither far outside the image nor tied between two pixels.

    The grid should lie between -1 and 1, and either pixel is nearest to a point halfway.
    """
    clear = np.asarray((np.abs(grid) <= 2).all(1))
    if attrs.get("method") == "nearest":
        for at, extent in pixel_coordinates(x, grid, attrs.get("align_corners", True)):
            clear &= clear_of_jumps(at, extent, "round")
    return np.asarray(clear[:, None])


def draw_grid_sample(d: Draft) -> Call:
    layout = "NCHW" if coin_flip(d, 0.8) else "NCDHW"
    x = nonempty_tensor(d, SAMPLED, [len(layout)])
    shape = (x.shape[0], x.rank - 2, *(d.rng.randint(1, 4) for _ in x.shape[2:]))
    return call(
        x,
        d.tensor_of_type(x.dtype, shape, (-1.25, 1.25)),
        method=d.rng.choice([None, None, "nearest", "nearest", "bicubic"]),
        layout=layout,
        padding_mode=d.rng.choice([None, "border", "reflection"]),
        align_corners=maybe(d, False),
    )


def dilation2d(
    x: Array,
    weight: Array,
    *,
    strides: Positives = (1, 1),
    dilations: Positives = (1, 1),
    data_layout: Literal["NCHW", "NHWC"] = "NCHW",
    kernel_layout: Literal["IHW", "HWI"] = "IHW",
) -> Array:
    """Return the dilation without padding, whose value the documentation does not give."""
    require((data_layout == "NCHW") == (kernel_layout == "IHW"), "the layouts do not go together")
    weight = convert_layout(weight, kernel_layout, "IHW")

    def dilate(x: Array) -> Array:
        require(len(weight) == x.shape[1], "the weight has the wrong channels")
        patches = slide(x, windows_of(2, weight.shape[1:], strides, dilations, 0))
        require_size(patches.shape)
        return np.asarray((patches + weight[:, None, None]).max((-2, -1)))

    return apply_in_layout(data_layout, 2, x, dilate)


def draw_dilation2d(d: Draft) -> Call:
    x, layout, extents = draw_image(d, FLOATS, 2, blocks=False)
    rows, columns = (draw_window(d, extent) for extent in extents)
    kernel = {"I": x.shape[layout.index("C")], "H": rows.size, "W": columns.size}
    kernel_layout = "IHW" if layout == "NCHW" else "HWI"
    return call(
        x,
        d.tensor_of_type(x.dtype, tuple(kernel[letter] for letter in kernel_layout)),
        strides=(rows.stride, columns.stride),
        dilations=(rows.dilation, columns.dilation),
        data_layout=layout,
        kernel_layout=kernel_layout,
    )


OPERATORS = [
    Operator(
        name="image.affine_grid",
        dtypes=SAMPLED,
        meaning=affine_grid,
        magnitude=lambda theta, **attrs: np.abs(theta).sum(2)[..., None, None],
        precision="float32",
        draw=draw_affine_grid,
        accuracy=Accuracy.ROUNDED,
        reach=Reach.TRACED,
        terms=lambda args, result: 3,
        relax=lambda x, *, target_shape: relax_call("image.affine_grid", x, target_shape),
        frequency=0.15,
    ),
    Operator(
        name="image.grid_sample",
        dtypes=SAMPLED,
        argument_dtypes=(SAME, SAME),
        meaning=grid_sample,
        stable=grid_sample_stable,
        magnitude=lambda x, grid, method="bilinear", **attrs: coordinate_error(x, method),
        precision="float32",
        draw=draw_grid_sample,
        accuracy=Accuracy.ROUNDED,
        reach=Reach.WHOLE,
        terms=lambda args, result: 16,
        relax=unblocked_counterpart(
            "image.grid_sample", "method layout padding_mode align_corners"
        ),
        frequency=0.2,
    ),
    Operator(
        name="image.dilation2d",
        dtypes=FLOATS,
        argument_dtypes=(SAME, SAME),
        meaning=dilation2d,
        draw=draw_dilation2d,
        accuracy=Accuracy.ROUNDED,
        reach=Reach.TRACED,
        terms=lambda args, result: 1,
        frequency=0.2,
    ),
]
