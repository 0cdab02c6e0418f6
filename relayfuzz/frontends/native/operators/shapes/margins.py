"""Slicing the margins off a tensor, and padding it with new ones."""

from itertools import chain
from typing import Literal

import numpy as np

from relayfuzz.frontends.native.operators.attributes import (
    Finite,
    Ints,
    Naturals,
    Widths,
    checked_axes,
    require_fill,
)
from relayfuzz.frontends.native.operators.movement import movement
from relayfuzz.operators.draft import NOT_SCALAR, Call, Draft, call, coin_flip, maybe
from relayfuzz.operators.record import Dynamic
from relayfuzz.operators.relax import (
    Operand,
    refuse_if,
    relax_call,
)
from relayfuzz.operators.spelling import Code
from relayfuzz.program.tensors import DTYPES, NUMBERS, Array, Shape, require, require_size


def strided_slice(
    x: Array,
    *,
    begin: Ints,
    end: Ints,
    strides: Ints | None = None,
    axes: Naturals | None = None,
    slice_mode: Literal["end", "size"] = "end",
) -> Array:
    axes = checked_axes(tuple(range(len(begin))) if axes is None else axes, x.ndim)
    steps = strides or (1,) * len(axes)
    require(axes, "begin is empty")
    require(len(begin) == len(end) == len(steps) == len(axes), "the lists differ in length")
    cuts = [slice(None)] * x.ndim
    for axis, first, last, step in zip(axes, begin, end, steps, strict=True):
        if slice_mode == "size":
            require(first >= 0, "begin must not be negative where slice_mode is size")
            cuts[axis] = slice(first, None if last < 0 else first + last)
        else:
            cuts[axis] = slice(first, last, step)
        require(range(x.shape[axis])[cuts[axis]], f"the slice of axis {axis} is empty")
    return x[tuple(cuts)]


def draw_strided_slice(d: Draft, *, plain: bool = False) -> Call:
    """Draw a slice. A `plain` one has neither `axes` nor `slice_mode`."""
    x = d.tensor(DTYPES, NOT_SCALAR)
    count = d.rng.randint(1, x.rank)
    axes = maybe(d, tuple(d.rng.sample(range(x.rank), count)), 0 if plain else 0.4)
    by_size = not plain and coin_flip(d, 0.2)
    cuts = []
    for extent in (max(x.shape[axis], 1) for axis in axes or range(count)):
        low = d.rng.randrange(extent)
        high = d.rng.randint(low + 1, extent)
        if by_size:
            cuts.append((low, d.rng.choice([high - low, -1]), 1))
        elif coin_flip(d, 0.25):
            cuts.append((high - 1, low - 1 - extent, -d.rng.randint(1, 3)))
        else:
            last = d.rng.choice([high, high, extent + 2])
            cuts.append((low - extent * coin_flip(d, 0.2), last, d.rng.choice([1, 1, 2, 3])))
    begin, end, strides = zip(*cuts, strict=True)
    mode = "size" if by_size else None
    return call(x, begin=begin, end=end, strides=strides, axes=axes, slice_mode=mode)


def relax_strided_slice(
    x: Operand,
    *,
    begin: Shape,
    end: Shape,
    strides: Shape | None,
    axes: Shape | None,
    slice_mode: str,
) -> Code:
    axes = axes or tuple(range(len(begin)))
    if slice_mode == "size":
        cuts = zip(axes, begin, end, strict=True)
        end, strides = tuple(x.shape[a] if n < 0 else first + n for a, first, n in cuts), None
    return relax_call("strided_slice", x, axes=axes, begin=begin, end=end, strides=strides or None)


def require_widths(x: Array, widths: Widths) -> None:
    require(len(widths) == x.ndim > 0, "pad_width needs a pair for each axis")
    require_size([extent + sum(pair) for extent, pair in zip(x.shape, widths, strict=True)])


def least_slack(x: Array, widths: Widths) -> int:
    """Return the least by which an axis is longer than one of its margins."""
    return int(min(extent - max(pair) for extent, pair in zip(x.shape, widths, strict=True)))


def pad(
    x: Array,
    *,
    pad_width: Widths,
    pad_value: int | Finite = 0,
    pad_mode: Literal["constant", "edge", "reflect"] = "constant",
) -> Array:
    require_widths(x, pad_width)
    require_fill("pad_value", pad_value, x)
    if pad_mode == "constant":
        return np.pad(x, pad_width, constant_values=pad_value)
    fits = pad_mode == "edge" or least_slack(x, pad_width) > 0
    require(fits, "a reflection must be narrower than its axis")
    return np.pad(x, pad_width, pad_mode)


def draw_widths(d: Draft, limits: list[int]) -> Widths:
    mosts = [min(2, max(limit, 0)) * coin_flip(d) for limit in limits]
    return tuple((d.rng.randint(0, most), d.rng.randint(0, most)) for most in mosts)


def draw_pad(d: Draft) -> Call:
    x = d.tensor(NUMBERS, NOT_SCALAR)
    mode = d.rng.choice([None, None, "edge", "reflect"])
    widths = draw_widths(d, [n - 1 if mode == "reflect" else 2 for n in x.shape])
    value = None if mode else maybe(d, d.rng.randint(1, 9))
    return call(x, pad_width=widths, pad_value=value, pad_mode=mode)


def relax_pad(x: Operand, *, pad_width: Widths, pad_value: float, pad_mode: str) -> Code:
    refuse_if(float(pad_value) != pad_value, "a pad_value that a double cannot hold")
    widths = [*chain.from_iterable(pad_width)]
    mode = "replicate" if pad_mode == "edge" else pad_mode
    return relax_call("nn.pad", x, widths, pad_mode=mode, pad_value=float(pad_value))


def mirror_pad(
    x: Array, *, pad_width: Widths, mode: Literal["SYMMETRIC", "REFLECT"] = "SYMMETRIC"
) -> Array:
    if mode == "REFLECT":
        return pad(x, pad_width=pad_width, pad_mode="reflect")
    require_widths(x, pad_width)
    require(least_slack(x, pad_width) >= 0, "a mirror must fit its axis")
    return np.pad(x, pad_width, "symmetric")


def draw_mirror_pad(d: Draft) -> Call:
    x, mode = d.tensor(DTYPES, NOT_SCALAR), maybe(d, "REFLECT")
    return call(x, pad_width=draw_widths(d, [n - bool(mode) for n in x.shape]), mode=mode)


OPERATORS = [
    movement(
        "strided_slice",
        strided_slice,
        draw_strided_slice,
        relax=relax_strided_slice,
        takes_dynamic=Dynamic.INPUT_AXES,
        # For a slice by size, Relay by design works out the type from static extents alone.
        needs_extents=lambda attrs: attrs.get("slice_mode") == "size",
        frequency=2,
    ),
    movement(
        "nn.pad",
        pad,
        draw_pad,
        dtypes=NUMBERS,
        relax=relax_pad,
        constant_attribute="pad_value",
        takes_dynamic=Dynamic.INPUT_AXES,
    ),
    movement("nn.mirror_pad", mirror_pad, draw_mirror_pad, frequency=0.4),
]
