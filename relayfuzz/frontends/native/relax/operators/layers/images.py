"""Resizing an image, and sampling it on a grid."""

from dataclasses import replace
from typing import Literal

import numpy as np

from relayfuzz.frontends.native.operators.attributes import Positives
from relayfuzz.frontends.native.operators.sampling import SAMPLED
from relayfuzz.frontends.native.relax.sharing import shared
from relayfuzz.operators.draft import Call, Draft, call, coin_flip, maybe
from relayfuzz.operators.record import Operator
from relayfuzz.program.tensors import FLOATS, Array, require, require_size


def resize(dims: int, **defaults: object) -> Operator:
    """Return Relay's record with Relax's defaults, and with `out_dtype`."""
    op = shared(f"image.resize{dims}d", defaults={"cubic_alpha": -0.75, **defaults})

    def draw(d: Draft) -> Call:
        drawn = op.draw(d)
        attrs, dtype = dict(drawn.attrs), drawn.args[0].dtype
        if "cubic_alpha" in attrs:
            attrs["cubic_alpha"] = -0.5
        if dtype in FLOATS and coin_flip(d, 0.1):
            attrs["out_dtype"] = d.rng.choice([dtype, "float32", "float16"])
        return call(*drawn.args, **attrs)

    attributes = {**op.attribute_types, "out_dtype": Literal["float16", "float32", "float64"]}
    return replace(op, draw=draw, attributes=attributes, dtype_attribute="out_dtype")


def affine_grid(theta: Array, *, size: Positives, align_corners: bool = True) -> Array:
    dims = len(size)
    require(dims in (2, 3), "size must have two or three numbers")
    require(theta.shape[1:] == (dims, dims + 1), f"it takes {dims} by {dims + 1} matrices")
    require(min(size) > 1 or not align_corners, "one element has no corners to align")
    require_size([len(theta), dims + 1, *size])
    axes = [np.linspace(-1, 1, n) * (1 if align_corners else 1 - 1 / n) for n in size]
    points = np.stack([*np.meshgrid(*axes, indexing="ij")[::-1], np.ones(size)])
    return np.tensordot(theta, points, 1).astype(theta.dtype)


def affine_grid_magnitude(theta: Array, *, size: Positives, align_corners: bool = True) -> Array:
    return np.expand_dims(np.abs(theta).sum(2), tuple(range(2, 2 + len(size))))


def draw_affine_grid(d: Draft) -> Call:
    dims = d.rng.choice([2, 2, 3])
    theta = d.tensor_of_type(d.dtype(SAMPLED), (d.rng.randint(1, 3), dims, dims + 1), (-1, 1))
    size = tuple(d.rng.randint(1, 6) for _ in range(dims))
    return call(theta, size=size, align_corners=maybe(d, False))


def grid_sample() -> Operator:
    """Return Relay's record with Relax's default for `align_corners`.

    The grid has its coordinates on axis 1, as `affine_grid` returns it and the type rule reads it.
    """
    op = shared("image.grid_sample", defaults={"align_corners": False})

    def draw(d: Draft) -> Call:
        drawn = op.draw(d)
        return call(*drawn.args, **{**drawn.attrs, "align_corners": maybe(d, True)})

    return replace(op, draw=draw)


OPERATORS = [
    resize(2, rounding_method="round"),
    resize(3),
    grid_sample(),
    shared(
        "image.affine_grid",
        renamed={"target_shape": "size"},
        meaning=affine_grid,
        magnitude=affine_grid_magnitude,
        draw=draw_affine_grid,
    ),
]
