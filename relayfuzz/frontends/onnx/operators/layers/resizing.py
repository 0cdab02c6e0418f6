"""Resize, and Upsample, which it replaced."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from relayfuzz.frontends.onnx.operators.layers.parameters import data, pick, rarely
from relayfuzz.frontends.onnx.operators.layers.recording import along, layer
from relayfuzz.frontends.onnx.operators.layers.resized_axes import CROP, resized_axes
from relayfuzz.frontends.onnx.operators.operands import opset_of, option
from relayfuzz.frontends.onnx.record import OnnxOperator
from relayfuzz.operators.draft import Call, Draft, Draw, Tensor, call, coin_flip, maybe
from relayfuzz.program.tensors import FLOATS, Array, Shape, is_float

TRANSFORMATIONS = {
    **dict.fromkeys(
        ["half_pixel", "pytorch_half_pixel", "align_corners", "asymmetric", CROP], range(11, 100)
    ),
    "tf_half_pixel_for_nn": range(11, 13),
    "half_pixel_symmetric": range(19, 100),
}
"""The values of `coordinate_transformation_mode`, each with the opsets that have it."""
CHOICES = {
    "mode": ("nearest", "linear", "cubic"),
    "coordinate_transformation_mode": tuple(TRANSFORMATIONS),
    "nearest_mode": ("round_prefer_floor", "round_prefer_ceil", "floor", "ceil"),
    "keep_aspect_ratio_policy": ("stretch", "not_larger", "not_smaller"),
}


def resize(
    x: Array, *settings: Array | None, extrapolation_value: float = 0, **attrs: Any
) -> Array:
    outside = np.asarray(False)
    for axis in list(resized_axes(x, *settings, **attrs)):
        x, outside = axis.read(x), outside | along(axis.outside, axis.number, x.ndim)
    return (
        np.where(outside, np.asarray(extrapolation_value).astype(x.dtype), x)
        if outside.any()
        else x
    )


def resize_stable(x: Array, *settings: Array | None, **attrs: Any) -> Array:
    """Return the stable elements. How an interpolated integer rounds is unspecified."""
    sure = np.asarray(is_float(x) or attrs["mode"] == "nearest")
    for axis in resized_axes(x, *settings, **attrs):
        sure = sure & along(axis.stable, axis.number, x.ndim)
    return sure


def resize_magnitude(x: Array, *settings: Array | None, **attrs: Any) -> float:
    """Return the most that an ulp of each coordinate moves the result, in ulps of 1."""
    if attrs["mode"] == "nearest":
        return 0
    extents = sum(axis.extent for axis in resized_axes(x, *settings, **attrs))
    return float(np.abs(x).max()) * (1 + extents / 2)


def draw_target(d: Draft, extents: Shape, changed: Sequence[bool], by_size: bool) -> dict[str, Any]:
    """Return `sizes` or `scales` for axes of these extents."""
    if by_size:
        pairs = zip(extents, changed, strict=True)
        return {
            "sizes": tuple(
                pick(d, 2 * n, d.rng.randint(1, 8)) if moves else n for n, moves in pairs
            )
        }
    factors = (2.0, 2.0, 3.0, 1.0) + ((0.5, 1.5, 0.75, 2.5, 1.25) if opset_of(d) >= 11 else ())
    return {"scales": tuple(pick(d, *factors) if moves else 1.0 for moves in changed)}


def draw_options(d: Draft, x: Tensor, mode: str) -> dict[str, Any]:
    """Return the attributes that came with opset 11 or later, but for the target and its axes."""
    known = [name for name, opsets in TRANSFORMATIONS.items() if opset_of(d) in opsets]
    attrs = {"coordinate_transformation_mode": maybe(d, pick(d, *known), 0.8)}
    if attrs["coordinate_transformation_mode"] == CROP:
        attrs["extrapolation_value"] = maybe(d, 2.5 if x.dtype in FLOATS else 3.0)
    if mode == "nearest":
        return attrs | {"nearest_mode": maybe(d, pick(d, *CHOICES["nearest_mode"]), 0.7)}
    if mode == "cubic":
        attrs |= {"cubic_coeff_a": maybe(d, -0.5), "exclude_outside": maybe(d, 1, 0.3)}
    return attrs | {"antialias": option(d, "Resize", "antialias", 1, chance=0.15)}


def resize_draw(op: str) -> Draw:
    def draw(d: Draft) -> Call:
        is_general = op == "Resize"  # Converters take Upsample for images and volumes alone.
        rank = pick(d, *[2, 3, 3] * is_general, 5, 5, *[4] * 10)
        x, opset = data(d, op, [rank]), opset_of(d)
        modes = ("nearest", "linear", "linear", "cubic")[: 4 if opset >= 11 else 2]
        mode = pick(d, *modes) if x.dtype in FLOATS else "nearest"
        attrs = {"mode": rarely(d, mode) if mode == "nearest" else mode}
        first = 0 if x.rank < 3 or coin_flip(d, 0.05 * is_general) else 2
        axes: Sequence[int] = range(x.rank)
        if opset >= 18 and coin_flip(d, 0.2):
            axes = d.rng.sample(range(first, x.rank), d.rng.randint(1, x.rank - first))
            attrs["axes"] = tuple(axis - x.rank * coin_flip(d, 0.2) for axis in axes)
        if opset >= 11:
            attrs |= draw_options(d, x, mode)
        changed = [axis >= first for axis in axes]
        is_cropped = attrs.get("coordinate_transformation_mode") == CROP
        by_size = opset >= 11 and (is_cropped or coin_flip(d))
        attrs |= draw_target(d, tuple(x.shape[axis] for axis in axes), changed, by_size)
        if by_size and all(changed):
            key = "keep_aspect_ratio_policy"
            attrs[key] = option(d, op, key, *CHOICES[key])
        if is_cropped:
            starts = (pick(d, 0.0, 0.25, 0.4, -0.3) if moves else 0.0 for moves in changed)
            attrs["roi"] = (
                *starts,
                *(pick(d, 0.75, 0.9, 1.3) if moves else 1.0 for moves in changed),
            )
        required = (
            {"roi": (), "scales": ()}
            if opset in (11, 12)
            else {"roi": rarely(d, ()) if opset > 12 else None}
        )
        return call(x, **(required | attrs))

    return draw


def has_transformation(*inputs: Array | None, opset: int, **attrs: Any) -> bool:
    name = attrs.get("coordinate_transformation_mode")
    return name is None or opset in TRANSFORMATIONS[name]


def omits_unused_scales(*inputs: Array | None, opset: int, **_: Any) -> bool:
    """Return whether `scales` is omitted beside `sizes`, or may be empty as in older exports."""
    return opset < 18 or len(inputs) < 4 or inputs[2] is None or inputs[3] is None


RULES = {
    "its opset has its `coordinate_transformation_mode`": has_transformation,
    "it has `scales` or `sizes`, and not both": omits_unused_scales,
}


def resizing(name: str, frequency: float) -> OnnxOperator:
    return layer(
        name,
        resize,
        resize_draw(name),
        choices=CHOICES if name == "Resize" else {"mode": CHOICES["mode"][:2]},
        documented=RULES,
        stable=resize_stable,
        magnitude=resize_magnitude,
        terms=lambda args, result: 4,
        data_arguments=1,
        precision="float32",
        frequency=frequency,
    )


OPERATORS = [resizing("Resize", 3), resizing("Upsample", 1)]
