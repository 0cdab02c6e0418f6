"""Convolutions, plain, transposed and deformable, and the sum of blocks into an image."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from relayfuzz.frontends.onnx.operators.layers.parameters import (
    data,
    image,
    optional,
    parameter,
    pick,
    rarely,
)
from relayfuzz.frontends.onnx.operators.layers.recording import along, layer
from relayfuzz.frontends.onnx.operators.layers.windows import (
    SAME,
    WINDOWED,
    draw_windows,
    given_windows,
    padded_by,
    placed_windows,
    window_attributes,
)
from relayfuzz.frontends.onnx.operators.operands import allowed, call_with, opset_of
from relayfuzz.frontends.onnx.records import operator
from relayfuzz.operators.draft import Call, Draft, Tensor, call, coin_flip, divisor_of, maybe
from relayfuzz.operators.images.convolving import convolve, convolve_transposed
from relayfuzz.operators.images.grids import read_taps
from relayfuzz.operators.images.interpolation import coordinate_error, taps_at
from relayfuzz.operators.images.windows import Window, slide
from relayfuzz.operators.record import Accuracy, Reach
from relayfuzz.program.tensors import Array, Shape, require


def kernel_of(weight: Array, kernel_shape: Shape = (), group: int = 1, **_: Any) -> Shape:
    require(group > 0, "group must be positive")
    require(kernel_shape in ((), weight.shape[2:]), "kernel_shape is not that of the weight")
    return weight.shape[2:]


def add_bias(y: Array, bias: Array | None) -> Array:
    if bias is None:
        return y
    require(bias.shape == y.shape[1:2], "the bias needs one value for each output channel")
    return np.asarray(y + along(bias, 1, y.ndim))


def conv(x: Array, weight: Array, bias: Array | None = None, **attrs: Any) -> Array:
    windows = placed_windows(x.shape[2:], kernel_of(weight, **attrs), **attrs)
    return add_bias(convolve(slide(x, windows), weight, attrs["group"]), bias)


def draw_filters(d: Draft, op: str, x: Tensor) -> tuple[Shape, dict[str, Any]]:
    """Return the shape of a convolution's weight, and its attributes."""
    channels, windows = x.shape[1], draw_windows(d, x.shape[2:])
    group = pick(d, channels, divisor_of(d, channels)) if coin_flip(d, 0.35) else 1
    filters = group * (pick(d, 1, 2, 3, 4, 8) if group == 1 else pick(d, 1, 1, 2))
    attrs = window_attributes(d, op, windows)
    attrs["kernel_shape"] = maybe(d, attrs["kernel_shape"], 0.7)
    attrs["group"] = group if group > 1 else rarely(d, 1)
    return (filters, channels // group, *(w.size for w in windows)), attrs


def draw_conv(d: Draft) -> Call:
    x = image(d, "Conv")
    shape, attrs = draw_filters(d, "Conv", x)
    return call_with(x, parameter(d, x.dtype, shape), optional(d, x.dtype, shape[:1]), **attrs)


def transposed_windows(
    x: Array,
    weight: Array,
    *,
    auto_pad: str,
    output_padding: Shape = (),
    output_shape: Shape = (),
    **attrs: Any,
) -> list[Window]:
    """Return the windows, whose padding is what is cut from the full result.

    It is negative where the result is to be longer than that.
    """
    windows = given_windows(kernel_of(weight, **attrs), **attrs)
    axes = list(zip(windows, x.shape[2:], output_padding or [0] * len(windows), strict=True))
    if output_shape or auto_pad in SAME:
        wanted = output_shape or [extent * w.stride for w, extent, _ in axes]
        return [
            padded_by(w, (extent - 1) * w.stride + w.span + extra - size, auto_pad)
            for (w, extent, extra), size in zip(axes, wanted, strict=True)
        ]
    return windows


def conv_transpose(x: Array, weight: Array, bias: Array | None = None, **attrs: Any) -> Array:
    windows = transposed_windows(x, weight, **attrs)
    extras = attrs.get("output_padding", [0] * len(windows))
    uncut = [replace(w, before=0, after=0) for w in windows]
    y = convolve_transposed(x, weight, uncut, (0,) * len(windows), attrs["group"])
    margins = [
        (max(-w.before, 0), max(-w.after, 0) + n) for w, n in zip(windows, extras, strict=True)
    ]
    cuts = [slice(max(w.before, 0), -max(w.after, 0) or None) for w in windows]
    return add_bias(np.pad(y, [(0, 0), (0, 0), *margins])[..., *cuts], bias)


def padding_is_specified(x: Array, weight: Array, *_: Array, opset: int, **attrs: Any) -> bool:
    """Return whether the specification says where the automatic padding goes.

    It does not for a negative amount, and before opset 11 it has an odd element on either side.
    """
    if "output_shape" not in attrs and attrs["auto_pad"] not in SAME:
        return True
    windows = transposed_windows(x, weight, **attrs)
    return all(w.before + w.after >= 0 and (opset >= 11 or w.before == w.after) for w in windows)


def draw_conv_transpose(d: Draft) -> Call:
    x = image(d, "ConvTranspose")
    group, filters = divisor_of(d, x.shape[1]) if coin_flip(d, 0.3) else 1, pick(d, 1, 2, 3)
    windows = draw_windows(d, (8,) * (x.rank - 2), pad_within_half=True)
    attrs = window_attributes(d, "ConvTranspose", windows)
    weight = parameter(d, x.dtype, (x.shape[1], filters, *attrs["kernel_shape"]))
    attrs["kernel_shape"] = maybe(d, attrs["kernel_shape"], 0.7)
    attrs["output_padding"] = maybe(d, tuple(d.rng.randrange(w.stride) for w in windows), 0.3)
    if coin_flip(d, 0.2):
        full = ((n - 1) * w.stride + w.span for w, n in zip(windows, x.shape[2:], strict=True))
        cuts = (0, 1, 2) if opset_of(d) >= 11 else (0, 2)
        attrs |= {"output_shape": tuple(max(n - pick(d, *cuts), 1) for n in full), "pads": None}
    bias = optional(d, x.dtype, (group * filters,))
    return call_with(x, weight, bias, group=group if group > 1 else None, **attrs)


def positions(windows: Sequence[Window], extents: Shape) -> Shape:
    """Return at how many places each window fits along its axis."""
    pairs = zip(windows, extents, strict=True)
    return tuple((extent + w.before + w.after - w.span) // w.stride + 1 for w, extent in pairs)


def deform_conv(
    x: Array,
    weight: Array,
    offset: Array,
    bias: Array | None = None,
    mask: Array | None = None,
    **attrs: Any,
) -> Array:
    windows = given_windows(kernel := kernel_of(weight, **attrs), **attrs)
    dims, places = len(windows), positions(windows, x.shape[2:])
    count = len(x) * attrs["offset_group"]
    offsets = np.moveaxis(offset.reshape(count, *kernel, dims, *places), dims + 1, 0)
    steps = np.indices((*kernel, *places), sparse=True)
    taps = [
        taps_at(
            steps[i] * w.dilation + steps[dims + i] * w.stride - w.before + offsets[i], "linear"
        )
        for i, w in enumerate(windows)
    ]
    patches = read_taps(x.reshape(count, -1, *x.shape[2:]), taps)
    if mask is not None:
        patches = patches * mask.reshape(count, 1, *kernel, *places)
    patches = patches.reshape(*x.shape[:2], *kernel, *places)
    patches = np.moveaxis(patches, range(2, 2 + dims), range(-dims, 0))
    return add_bias(convolve(patches, weight, attrs["group"]), bias)


def draw_deform_conv(d: Draft) -> Call:
    x = data(d, "DeformConv", [4])
    shape, attrs = draw_filters(d, "DeformConv", x)
    windows = given_windows(shape[2:], **{key: value or () for key, value in attrs.items()})
    sets, places = divisor_of(d, x.shape[1]), positions(windows, x.shape[2:])
    taps = sets * math.prod(shape[2:])
    return call_with(
        x,
        parameter(d, x.dtype, shape),
        d.tensor_of_type(x.dtype, (x.shape[0], 2 * taps, *places), (-2, 2)),
        optional(d, x.dtype, shape[:1]),
        optional(d, x.dtype, (x.shape[0], taps, *places), (0, 1)),
        offset_group=sets if sets > 1 else None,
        **attrs,
    )


def draw_col2im(d: Draft) -> Call:
    extents = tuple(d.rng.randint(2, 5) for _ in range(pick(d, 2, 2, 3)))
    attrs = window_attributes(d, "Col2Im", windows := draw_windows(d, extents))
    block = attrs.pop("kernel_shape")
    shape = pick(d, 1, 2), pick(d, 1, 2) * math.prod(block), math.prod(positions(windows, extents))
    columns = d.tensor_of_type(d.dtype(allowed(d, "Col2Im")), shape)
    return call(columns, image_shape=extents, block_shape=block, **attrs)


def filter_terms(args: Sequence[Array], result: Array) -> int:
    """Return the number of weights of one output channel, and one for the bias."""
    return args[1].size // max(result.shape[1], 1) + 1


OPERATORS = [
    layer(
        "Conv", conv, draw_conv, Accuracy.ARITHMETIC, terms=filter_terms, frequency=3, **WINDOWED
    ),
    layer(
        "ConvTranspose",
        conv_transpose,
        draw_conv_transpose,
        Accuracy.ARITHMETIC,
        stable=padding_is_specified,
        terms=filter_terms,
        frequency=1.5,
        **WINDOWED,
    ),
    layer(
        "DeformConv",
        deform_conv,
        draw_deform_conv,
        reach=Reach.WHOLE,
        magnitude=lambda x, w, *_, **attrs: (
            coordinate_error(x, "linear") * np.abs(w).max(initial=0)
        ),
        terms=filter_terms,
        frequency=0.3,
    ),
    operator(
        "Col2Im",
        draw_col2im,
        Accuracy.ARITHMETIC,
        terms=lambda args, result: args[0].shape[1],
        frequency=0.3,
    ),
]
