"""Padding, resizing and sampling of images."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from relayfuzz.frontends.torch.operators.attributes import as_list
from relayfuzz.frontends.torch.operators.eager import F, eager, evaluate_source
from relayfuzz.frontends.torch.operators.operands import (
    ANY,
    REALS,
    draw_image,
    draw_scalar,
    operand,
    per_axis,
    pick,
    rarely,
)
from relayfuzz.operators.draft import NOT_SCALAR, Call, Draft, call, coin_flip, maybe
from relayfuzz.operators.record import Accuracy, Reach
from relayfuzz.operators.spelling import spell_call
from relayfuzz.program.tensors import Array, is_float, require

# Coordinates are single precision by convention, which no float64 tolerance would cover.
SAMPLED = ("float32",)
SMOOTH = {1: ["linear"], 2: ["bilinear", "bilinear", "bicubic"], 3: ["trilinear"]}


def draw_constant_pad(d: Draft) -> Call:
    x = operand(d, ANY, NOT_SCALAR)
    pad = [pick(d, 0, 1, 2) for _ in range(2 * d.rng.randint(1, min(x.rank, 3)))]
    if coin_flip(d, 0.1):
        pad[0] = -1
    return call(x, pad=tuple(pad), value=maybe(d, draw_scalar(d, x)))


def draw_pad(d: Draft) -> Call:
    if coin_flip(d):
        return draw_constant_pad(d)
    x = draw_image(d, dims := pick(d, 1, 2, 2, 3), REALS)
    extents = reversed(x.shape[-dims:])
    pad = tuple(d.rng.randrange(min(max(n, 1), 3)) for n in extents for _ in range(2))
    return call(x, pad=pad, mode=rarely(d, "circular") or pick(d, "reflect", "replicate"))


def padded_shape(x: Array, *, pad: Any, **_: Any) -> Sequence[int]:
    shape = list(x.shape)
    for i, amount in enumerate(as_list(pad)):
        shape[-1 - i // 2] += max(amount, 0)
    return shape


def draw_interpolate(d: Draft) -> Call:
    dims = pick(d, 2, 2, 2, 2, 3, 3, 1)
    x = operand(d, SAMPLED, [dims + 2])
    attrs: dict[str, Any] = {}
    if coin_flip(d):
        attrs["size"] = per_axis(d, [d.rng.randint(1, 8) for _ in range(dims)])
    else:
        attrs["scale_factor"] = pick(d, 2.0, 2.0, 3.0, 1.5, 0.5)
        attrs["recompute_scale_factor"] = rarely(d, True)
    if coin_flip(d, 0.6):
        attrs.update(mode=pick(d, *SMOOTH[dims]), align_corners=maybe(d, coin_flip(d)))
    else:
        attrs["mode"] = rarely(d, "area")
    return call(x, **attrs)


def resized_shape(x: Array, *, size: Any = None, scale_factor: Any = 1, **_: Any) -> Sequence[int]:
    require(is_float(x), "it takes floats")
    if size is not None:
        return [*x.shape[:2], *as_list(size, x.ndim - 2)]
    scales = zip(x.shape[2:], as_list(scale_factor, x.ndim - 2), strict=True)
    return [*x.shape[:2], *(math.floor(n * scale) for n, scale in scales)]


def interpolate_stable(x: Array, *, mode: str = "nearest", **attrs: Any) -> Any:
    """Return where rounding cannot decide which source element is the nearest."""
    shape = resized_shape(x, **attrs)
    clear = np.full(shape, x.dtype != "float64" or mode in ("nearest", "area"))
    if mode == "nearest":
        places = np.indices(shape[2:], sparse=True)
        for place, old, new in zip(places, x.shape[2:], shape[2:], strict=True):
            if (new // math.gcd(old, new)).bit_count() > 1:  # The scale is not exact in binary.
                clear &= (place * old % new != 0) | (place == 0)
    return clear


def coordinate_terms(args: Sequence[Array], result: Array) -> int:
    """Return a count of terms that allows for the rounding of coordinates.

    That error grows with the extent, and is scaled by the neighbours' values.
    """
    steepest = min(np.nan_to_num(np.abs(args[0])).max(initial=1), 2**12)
    return int(32 * sum(args[0].shape[2:]) * steepest)


def draw_grid_sample(d: Draft) -> Call:
    dims = pick(d, 2, 2, 3)
    x = operand(d, SAMPLED, [dims + 2])
    return call(
        x,
        d.tensor_of_type(x.dtype, (x.shape[0], *d.shape(dims), dims), (-1.5, 1.5)),
        mode=maybe(d, pick(d, "nearest", "bicubic" if dims == 2 else "bilinear"), 0.4),
        padding_mode=maybe(d, pick(d, "border", "reflection")),
        align_corners=coin_flip(d),
    )


def grid_sample_stable(x: Array, grid: Array, **attrs: Any) -> Any:
    if attrs.get("mode") != "nearest":
        return np.asarray(x.dtype != "float64")
    source = spell_call("F.grid_sample", ["x0", "x1"], attrs)
    # Number the elements, so that neighbours of equal value are told apart.
    numbered = np.arange(1.0, x.size + 1).reshape(x.shape)
    low, high = (
        evaluate_source(source, numbered, grid.astype("float64") + by) for by in (-1e-5, 1e-5)
    )
    return low == high


OPERATORS = [
    eager(f"{F}.pad", "pad mode value", draw_pad, largest=padded_shape, family="pad", frequency=2),
    eager(
        "torch.constant_pad_nd",
        "pad value",
        draw_constant_pad,
        largest=padded_shape,
        family="pad",
        frequency=0.3,
    ),
    eager(
        f"{F}.interpolate",
        "size scale_factor mode align_corners recompute_scale_factor antialias",
        draw_interpolate,
        Accuracy.APPROXIMATE,
        Reach.WHOLE,
        largest=resized_shape,
        stable=interpolate_stable,
        terms=coordinate_terms,
        frequency=2,
    ),
    eager(
        f"{F}.grid_sample",
        "mode padding_mode align_corners",
        draw_grid_sample,
        Accuracy.APPROXIMATE,
        Reach.WHOLE,
        tensors=2,
        largest=lambda x, grid, **_: [*x.shape[:2], *grid.shape[1:-1]],
        stable=grid_sample_stable,
        terms=coordinate_terms,
        frequency=0.6,
    ),
]
