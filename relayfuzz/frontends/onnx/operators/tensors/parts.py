"""Operators that join tensors, cut them, or change their margins."""

from itertools import pairwise
from typing import Any

import numpy as np

from relayfuzz.frontends.onnx.operators.operands import has_attribute, operand, opset_of
from relayfuzz.frontends.onnx.operators.tensors.places import (
    any_axes,
    any_axis,
    unless_default,
)
from relayfuzz.frontends.onnx.records import operator
from relayfuzz.operators.axes import checked_axes
from relayfuzz.operators.draft import (
    NOT_SCALAR,
    Call,
    Draft,
    Tensor,
    call,
    coin_flip,
    divisor_of,
    maybe,
    with_extent,
)
from relayfuzz.program.tensors import BOOL, FLOATS, Array, Shape, extremes, require, require_size

PAD_MODES = ("constant", "reflect", "edge", "wrap")


def pieces_like(d: Draft, x: Tensor, axis: int, count: int) -> list[Tensor]:
    """Return `x` and so many more values that differ from it along one axis, in any order."""
    extents = d.rng.choices([0, 1, 2, 3, x.shape[axis]], [0.1, 1, 1, 1, 3], k=count)
    pieces = [x, *(d.tensor_of_type(x.dtype, with_extent(x.shape, axis, n)) for n in extents)]
    return d.rng.sample(pieces, len(pieces))


def draw_concat(d: Draft) -> Call:
    x = operand(d, "Concat", NOT_SCALAR)
    axis = any_axis(d, x.rank)
    return call(*pieces_like(d, x, axis, d.rng.choice([0, 1, 1, 1, 2, 3])), axis=axis)


def lengths_of_parts(d: Draft, extent: int, *, may_be_empty: bool) -> Shape:
    """Return up to four lengths whose sum is the extent."""
    places = range(extent + 1) if may_be_empty else range(1, extent)
    cuts = sorted(d.rng.sample(places, min(len(places), d.rng.choice([0, 1, 1, 1, 2, 3]))))
    return tuple(end - start for start, end in pairwise([0, *cuts, extent]))


def draw_split(d: Draft) -> Call:
    x = operand(d, "Split", NOT_SCALAR)
    axis = any_axis(d, x.rank)
    extent, given = x.shape[axis], unless_default(d, axis, 0)
    if coin_flip(d, 0.6):
        split = lengths_of_parts(d, extent, may_be_empty=coin_flip(d, 0.1))
        return call(x, axis=given, split=split, outputs=len(split))
    if not has_attribute(d, "Split", "num_outputs"):
        return call(x, axis=given, outputs=divisor_of(d, np.gcd(extent, 12)))
    count = d.rng.randint(1, min(max(extent, 1), 4))
    return call(x, axis=given, num_outputs=count, outputs=count)


def slice_of(
    x: Array,
    first: Array | None = None,
    last: Array | None = None,
    along: Array | None = None,
    steps: Array | None = None,
    **attrs: Any,
) -> Array:
    """Return the slice. Going backwards, ONNX clamps a start to 0 where NumPy gives nothing."""
    starts = attrs["starts"] if first is None else first.tolist()
    ends = attrs["ends"] if last is None else last.tolist()
    axes = attrs.get("axes", range(len(starts))) if along is None else along.tolist()
    strides = [1] * len(starts) if steps is None else steps.tolist()
    cuts = [slice(None)] * x.ndim
    for axis, start, end, step in zip(
        checked_axes(axes, x.ndim), starts, ends, strides, strict=True
    ):
        cuts[axis] = slice(max(start, -x.shape[axis]), end, step)
    return x[tuple(cuts)]


def draw_bounds(d: Draft, extent: int, step: int, dtype: str) -> tuple[int, int]:
    """Return a start and an end along one axis, in any of the ways in which they may be written."""
    low, high = sorted(d.rng.randrange(max(extent, 1)) for _ in range(2))
    bounds = (low, high + 1) if step > 0 else (high, low - 1)
    if coin_flip(d, 0.04):
        bounds = (d.rng.randint(-extent - 2, extent + 2), d.rng.randint(-extent - 2, extent + 2))
    lowest, highest = map(int, extremes(dtype))

    def written(place: int, is_end: bool) -> int:
        if place < 0 or (place == 0 and (step > 0) != is_end and coin_flip(d, 0.2)):
            return d.rng.choice([-extent - 1, -extent - 3, lowest, lowest + 1])
        if place >= extent - (step < 0 and not is_end):
            return d.rng.choice([place, extent + 2, highest])
        return place - extent if coin_flip(d, 0.35) else place

    return written(bounds[0], is_end=False), written(bounds[1], is_end=True)


def draw_slice(d: Draft) -> Call:
    x, has_inputs = operand(d, "Slice", NOT_SCALAR), opset_of(d) >= 10
    axes = maybe(d, any_axes(d, x.rank), 0.8)
    extents = [x.shape[axis] for axis in axes or range(x.rank)]
    steps = tuple(d.rng.choices([1, 2, 3, -1, -2], [4, 2, 1, 2, 1], k=len(extents)))
    given = maybe(d, steps, 0.6) if has_inputs else None
    dtype = "int32" if has_inputs and coin_flip(d, 0.1) else "int64"
    pairs = zip(extents, given or [1] * len(steps), strict=True)
    starts, ends = zip(*(draw_bounds(d, n, step, dtype) for n, step in pairs), strict=True)
    if dtype == "int32":  # The other settings take the dtype of this one.
        return call(x, d.constant(starts, dtype), ends=ends, axes=axes, steps=given)
    return call(x, starts=starts, ends=ends, axes=axes, steps=given)


def pad(
    x: Array,
    given: Array | None = None,
    fill: Array | None = None,
    axes: Array | None = None,
    *,
    mode: Any,
    **attrs: Any,
) -> Array:
    """Return the padded tensor. onnx.reference lacks negative widths, which remove elements."""
    pads = attrs.get("pads", attrs.get("paddings", ())) if given is None else given.tolist()
    along = checked_axes(tuple(range(x.ndim) if axes is None else axes.tolist()), x.ndim)
    widths = np.zeros((x.ndim, 2), "int64")
    widths[list(along)] = np.reshape(pads, (2, -1)).T
    require_size((x.shape + widths.sum(axis=1)).tolist())
    removed, added = np.maximum(-widths, 0), np.maximum(widths, 0)
    require((removed.sum(axis=1) <= x.shape).all(), "it removes more elements than there are")
    kept = x[tuple(slice(a, n - b) for n, (a, b) in zip(x.shape, removed, strict=True))]
    if mode != "constant":
        return np.asarray(np.pad(kept, added, mode))
    return np.pad(kept, added, constant_values=attrs.get("value", 0) if fill is None else fill)


def pads_plainly(x: Array, given: Array | None = None, *_: Any, mode: str, **attrs: Any) -> bool:
    pads = np.asarray(attrs.get("pads", ()) if given is None else given)
    return mode == "constant" or bool((pads >= 0).all() or (pads <= 0).all())


def draw_pad(d: Draft) -> Call:
    x, opset = operand(d, "Pad", NOT_SCALAR), opset_of(d)
    mode = maybe(d, d.rng.choice(PAD_MODES[: 3 + (opset >= 19)]), 0.7)
    axes = maybe(d, any_axes(d, x.rank), 0.4) if opset >= 18 else None
    extents = [x.shape[axis] for axis in axes or range(x.rank)]
    widths = [0, 0, 1, 1, 2, 3, *[-1] * (mode in (None, "constant") and coin_flip(d, 0.25))]
    pads = tuple(
        min(d.rng.choice(widths), n - 1 if mode == "reflect" else 3) for n in extents + extents
    )
    if mode not in (None, "constant") or coin_flip(d, 0.3):
        return call(x, pads=pads, mode=mode, axes=axes)
    if opset < 11:
        return call(x, pads=pads, mode=mode, value=d.rng.choice([1.0, -2.5]))
    if coin_flip(d, 0.25):
        return call(x, d.tensor_of_type(x.dtype, ()), pads=pads, mode=mode, axes=axes)
    fill = d.rng.choice([1, *[7] * (x.dtype not in BOOL), *[-2.5, -np.inf] * (x.dtype in FLOATS)])
    return call(x, pads=pads, constant_value=fill, mode=mode, axes=axes)


def draw_center_crop_pad(d: Draft) -> Call:
    x = operand(d, "CenterCropPad", range(1, 5))
    axes = maybe(d, any_axes(d, x.rank))
    extents = (x.shape[axis] for axis in axes or range(x.rank))
    return call(x, shape=tuple(max(n + d.rng.randint(-3, 3), 1) for n in extents), axes=axes)


def draw_trilu(d: Draft) -> Call:
    x = operand(d, "Trilu", range(2, 6))
    k = maybe(d, d.rng.randint(-x.shape[-2] - 1, x.shape[-1] + 1) // d.rng.randint(1, 3), 0.7)
    return call(x, k=k, upper=maybe(d, d.rng.choice([0, 0, 1]), 0.6))


def lengths_fit(x: Array, lengths: Array, *, time_axis: int, **_: Any) -> bool:
    return bool(((lengths > 0) & (lengths <= x.shape[time_axis])).all())


def draw_reverse_sequence(d: Draft) -> Call:
    x, batch = operand(d, "ReverseSequence", range(2, 6)), d.rng.randrange(2)
    lengths = d.tensor_of_type("int64", (x.shape[batch],), (1, x.shape[1 - batch]))
    batch_axis, time_axis = unless_default(d, batch, 1), unless_default(d, 1 - batch, 0)
    return call(x, lengths, batch_axis=batch_axis, time_axis=time_axis)


OPERATORS = [
    operator("Concat", draw_concat, frequency=2),
    operator("Split", draw_split),
    operator("Slice", draw_slice, compute=slice_of, frequency=2),
    operator(
        "Pad",
        draw_pad,
        compute=pad,
        choices={"mode": PAD_MODES},
        documented={"only a constant is added while elements are removed": pads_plainly},
        frequency=1.5,
    ),
    operator("CenterCropPad", draw_center_crop_pad),
    operator("Trilu", draw_trilu),
    operator("ReverseSequence", draw_reverse_sequence, defined=lengths_fit),
]
