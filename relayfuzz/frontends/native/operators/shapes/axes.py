"""Reshaping, reordering, adding, dropping and stretching axes."""

import math

import numpy as np

from relayfuzz.frontends.native.operators.attributes import (
    Int,
    Ints,
    Natural,
    Naturals,
    checked_axes,
    checked_axis,
)
from relayfuzz.frontends.native.operators.movement import movement
from relayfuzz.operators.draft import (
    NOT_SCALAR,
    Call,
    Draft,
    Rejected,
    axis_of,
    call,
    coin_flip,
    maybe,
    shape_of_size,
    with_extent,
)
from relayfuzz.operators.record import SAME, Dynamic
from relayfuzz.operators.relax import (
    Operand,
    counterpart,
    refuse_if,
    relax_call,
)
from relayfuzz.operators.spelling import Code, calling
from relayfuzz.program.tensors import DTYPES, Array, Shape, require, require_size


def reshape(x: Array, *, newshape: Ints, allowzero: bool = False) -> Array:
    """Reshape `x` by Relay's codes for extents.

    0 copies an extent, -1 infers one, -2 copies the rest, -3 merges two, and -4 splits one.
    """
    old, codes, shape = list(x.shape), list(newshape), list[int]()
    while codes:
        code = codes.pop(0)
        require(code >= -4, f"newshape cannot hold {code}")
        if code == -2:
            shape, old = shape + old, []
        elif code == -3:
            shape.append(old.pop(0) * old.pop(0))
        elif code == -4:
            whole, first, second = old.pop(0), codes.pop(0), codes.pop(0)
            shape += [whole // second if first < 0 else first]
            shape += [whole // first if second < 0 else second]
        elif code == 0 and not allowzero:
            shape.append(old.pop(0))
        else:
            shape, old = [*shape, code], old[1:]
    return x.reshape(shape)


def draw_reshape(d: Draft) -> Call:
    x = d.tensor(DTYPES)
    plain = shape_of_size(d, x.size, d.rng.randint(1, 5))
    choices = [plain, plain, with_extent(plain, axis_of(d, len(plain)), -1)]
    if x.rank >= 2:
        choices += [(0, -1), (-3, -2), (-4, 1, -1, -2)]
    if x.size == 1:
        choices.append(())
    return call(x, newshape=d.rng.choice(choices))


def relax_reshape(x: Operand, result: Operand) -> Code:
    """Reshape to the result's shape. Relax lacks Relay's codes, but it too reads 0 as a code."""
    refuse_if(not result.size, "an empty result")
    return relax_call("reshape", x, result.shape)


def reverse_reshape(x: Array, *, newshape: Ints) -> Array:
    """Reshape `x` as `reshape` does, but count the codes from the last axis."""
    require(min(newshape) >= -3, "newshape cannot split an axis")
    return x.reshape(reshape(x.T, newshape=newshape[::-1]).shape[::-1])


def draw_reverse_reshape(d: Draft) -> Call:
    x = d.tensor(DTYPES, range(2, 6))
    return call(
        x, newshape=d.rng.choice([(-1, 0), (-2, -3), (1, -1, 0), shape_of_size(d, x.size, 3)])
    )


def draw_reshape_like(d: Draft) -> Call:
    x = d.tensor(DTYPES, NOT_SCALAR)
    return call(x, d.tensor_of_type(x.dtype, shape_of_size(d, x.size, d.rng.randint(1, 4))))


def reshape_like(x: Array, like: Array) -> Array:
    require(x.ndim and like.ndim, "neither argument may be a scalar")
    return x.reshape(like.shape)


def batch_flatten(x: Array) -> Array:
    return x.reshape(x.shape[0], math.prod(x.shape[1:]))


def transpose(x: Array, *, axes: Ints | None = None) -> Array:
    return x.transpose(axes)


def draw_transpose(d: Draft) -> Call:
    x = d.tensor(DTYPES, NOT_SCALAR)
    order = d.rng.sample(range(x.rank), x.rank)
    return call(x, axes=maybe(d, tuple(a - x.rank * coin_flip(d, 0.2) for a in order), 0.85))


def squeeze(x: Array, *, axis: Ints | None = None) -> Array:
    return x.squeeze(None if axis is None else checked_axes(axis, x.ndim))


def draw_squeeze(d: Draft) -> Call:
    x = d.tensor(DTYPES, NOT_SCALAR)
    ones = [axis - x.rank * coin_flip(d, 0.2) for axis, extent in enumerate(x.shape) if extent == 1]
    if not ones:
        raise Rejected
    return call(x, axis=maybe(d, tuple(d.rng.sample(ones, d.rng.randint(1, len(ones)))), 0.8))


def expand_dims(x: Array, *, axis: Int, num_newaxis: Natural = 1) -> Array:
    at = checked_axis(axis, x.ndim + 1)
    require(num_newaxis <= 16, "num_newaxis is past the limit of 16")
    return x.reshape(x.shape[:at] + (1,) * num_newaxis + x.shape[at:])


def draw_expand_dims(d: Draft) -> Call:
    x = d.tensor(DTYPES, range(5))
    return call(x, axis=axis_of(d, x.rank + 1), num_newaxis=maybe(d, d.rng.choice([0, 2]), 0.2))


def relax_expand_dims(x: Operand, *, axis: int, num_newaxis: int) -> Code:
    refuse_if(not num_newaxis, "no new axis")
    first = axis if axis >= 0 else axis - num_newaxis + 1
    return relax_call("expand_dims", x, axis=list(range(first, first + num_newaxis)))


def broadcast_to(x: Array, *, shape: Naturals) -> Array:
    require_size(shape)
    return np.broadcast_to(x, shape)


def draw_wider_shape(d: Draft, shape: Shape) -> Shape:
    stretched = tuple(d.rng.randint(1, 3) if extent == 1 else extent for extent in shape)
    return d.shape(d.rng.randint(0, 1)) + stretched


def draw_broadcast_to(d: Draft) -> Call:
    x = d.tensor(DTYPES, range(5))
    return call(x, shape=draw_wider_shape(d, x.shape))


def draw_broadcast_to_like(d: Draft) -> Call:
    x = d.tensor(DTYPES, range(5))
    return call(x, d.tensor_of_type(x.dtype, draw_wider_shape(d, x.shape)))


OPERATORS = [
    movement(
        "reshape",
        reshape,
        draw_reshape,
        relax=lambda x, *, newshape, allowzero, result: relax_reshape(x, result),
        takes_dynamic=Dynamic.INPUT_AXES,
        frequency=2,
    ),
    movement(
        "reshape_like",
        reshape_like,
        draw_reshape_like,
        argument_dtypes=(SAME, DTYPES),
        relax=lambda x, like, *, result: relax_reshape(x, result),
        takes_dynamic=Dynamic.INPUT_AXES,
        frequency=0.4,
    ),
    movement(
        "nn.batch_flatten",
        batch_flatten,
        lambda d: call(d.tensor(DTYPES, range(2, 6))),
        relax=counterpart("nn.batch_flatten"),
        takes_dynamic=Dynamic.INPUT_AXES,
    ),
    movement(
        "transpose",
        transpose,
        draw_transpose,
        relax=counterpart("permute_dims", "axes"),
        takes_dynamic=Dynamic.ALL,
        frequency=2,
    ),
    movement(
        "squeeze",
        squeeze,
        draw_squeeze,
        relax=counterpart("squeeze", "axis"),
        takes_dynamic=Dynamic.INPUT_AXES,
        # Without `axis`, Relay by design works out the result's type from static extents alone.
        needs_extents=lambda attrs: attrs.get("axis") is None,
        frequency=2,
    ),
    movement(
        "expand_dims",
        expand_dims,
        draw_expand_dims,
        relax=relax_expand_dims,
        takes_dynamic=Dynamic.ALL,
    ),
    movement(
        "broadcast_to", broadcast_to, draw_broadcast_to, relax=counterpart("broadcast_to", "shape")
    ),
    movement(
        "broadcast_to_like",
        lambda x, like: np.broadcast_to(x, like.shape),
        draw_broadcast_to_like,
        argument_dtypes=(SAME, SAME),
        relax=lambda x, like: relax_call("broadcast_to", x, like.shape),
        takes_dynamic=Dynamic.INPUT_AXES,
        frequency=0.4,
    ),
    movement(
        "contrib_reverse_reshape",
        reverse_reshape,
        draw_reverse_reshape,
        spell=calling("relay.reverse_reshape"),
        relax=lambda x, *, newshape, result: relax_reshape(x, result),
        frequency=0.3,
    ),
]
