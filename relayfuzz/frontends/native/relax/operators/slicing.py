"""Operators that keep or replace a regular part of a tensor: a slice or a triangle."""

from typing import Any

from relayfuzz.frontends.native.operators import parts
from relayfuzz.frontends.native.operators.attributes import (
    Int,
    Ints,
    Natural,
    Positive,
    checked_axes,
    checked_axis,
)
from relayfuzz.frontends.native.operators.shapes import margins
from relayfuzz.frontends.native.relax.sharing import MOVEMENT, adapted, own
from relayfuzz.operators.draft import (
    Call,
    Draft,
    Rejected,
    axes_of,
    axis_of,
    call,
    coin_flip,
    maybe,
    nonempty_tensor,
    with_extent,
)
from relayfuzz.operators.record import SAME, Operator
from relayfuzz.program.graph import Attrs
from relayfuzz.program.tensors import DTYPES, Array, Shape, require

Cut = tuple[int, int, int]
"""The begin, end and stride of a slice along one axis."""

TO_THE_END = 2**31 - 1


def strided_slice(
    x: Array,
    *,
    axes: Ints,
    begin: Ints,
    end: Ints,
    strides: Ints | None = None,
    assume_inbound: bool = False,
) -> Array:
    axes = checked_axes(axes, x.ndim)
    for axis, first, last in zip(axes, begin, end, strict=False) if assume_inbound else ():
        is_inside = 0 <= first < x.shape[axis] and 0 <= last <= x.shape[axis]
        require(is_inside, f"assume_inbound is set, but the slice leaves axis {axis}")
    return margins.strided_slice(x, begin=begin, end=end, strides=strides, axes=axes)


def draw_inner_cut(d: Draft, extent: int) -> Cut:
    """Draw a cut that runs forwards, with both bounds inside the axis."""
    first = d.rng.randrange(extent)
    return first, d.rng.randint(first + 1, extent), d.rng.choice([1, 1, 2, 3])


def draw_cut(d: Draft, extent: int) -> Cut:
    """Draw a cut whose bounds may count from the end, or lie outside the axis."""
    first, last, step = draw_inner_cut(d, extent)
    if coin_flip(d, 0.3):  # These leave an element whatever the extent is.
        return d.rng.choice([(0, last, step), (-last, TO_THE_END, step), (-1, -TO_THE_END, -step)])
    if coin_flip(d, 0.25):
        return d.rng.choice([last - 1, last - 1 - extent, extent + 1]), first - 1 - extent, -step
    first = d.rng.choice([first, first, first - extent, -extent - 2])
    return first, d.rng.choice([last, last - extent or last, extent + 2]), step


def draw_strided_slice(d: Draft) -> Call:
    x, is_inbound = nonempty_tensor(d, DTYPES), maybe(d, True, 0.2)
    axes, cut = axes_of(d, x.rank), draw_inner_cut if is_inbound else draw_cut
    begin, end, steps = zip(*(cut(d, x.shape[axis]) for axis in axes), strict=True)
    strides = maybe(d, steps, 0.7 if min(steps) > 0 else 1)
    return call(x, axes=axes, begin=begin, end=end, strides=strides, assume_inbound=is_inbound)


def slice_from_relay(begin: Shape, slice_mode: str = "end", **attrs: Any) -> Attrs:
    if slice_mode != "end":
        raise Rejected
    return {"axes": tuple(range(len(begin))), "begin": begin, **attrs}


def slice_scatter(
    x: Array, part: Array, *, start: Natural, end: Natural, step: Positive, axis: Int = 0
) -> Array:
    at = checked_axis(axis, x.ndim)
    require(start < end <= x.shape[at], "the slice is empty, or leaves the axis")
    y = x.copy()
    replaced = y[(slice(None),) * at + (slice(start, end, step),)]
    require(part.shape == replaced.shape, f"the values must have shape {list(replaced.shape)}")
    replaced[...] = part
    return y


def draw_slice_scatter(d: Draft) -> Call:
    x = nonempty_tensor(d, DTYPES)
    axis = maybe(d, axis_of(d, x.rank), 0.85)
    start, end, step = draw_inner_cut(d, x.shape[axis or 0])
    part = d.tensor_of_type(x.dtype, with_extent(x.shape, axis or 0, len(range(start, end, step))))
    return call(x, part, start=start, end=end, step=step, axis=axis)


def triangle(name: str, upper: bool) -> Operator:
    def meaning(x: Array, *, k: Int = 0) -> Array:
        return parts.trilu(x, k=k, upper=upper)

    def draw(d: Draft) -> Call:
        return call(nonempty_tensor(d, DTYPES, range(2, 6)), k=maybe(d, d.rng.randint(-3, 3), 0.8))

    return own(name, meaning=meaning, draw=draw, family="trilu", frequency=0.4, **MOVEMENT)


OPERATORS = [
    adapted(
        "strided_slice",
        from_relay=slice_from_relay,
        meaning=strided_slice,
        draw=draw_strided_slice,
        frequency=2,
        **MOVEMENT,
    ),
    own(
        "slice_scatter",
        argument_dtypes=(SAME, SAME),
        meaning=slice_scatter,
        draw=draw_slice_scatter,
        frequency=0.5,
        **MOVEMENT,
    ),
    triangle("tril", upper=False),
    triangle("triu", upper=True),
]
