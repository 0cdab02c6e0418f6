"""Reshaping, reordering, adding, dropping and stretching axes."""

import numpy as np

from relayfuzz.frontends.native.operators.attributes import Int, Ints
from relayfuzz.frontends.native.operators.shapes import axes
from relayfuzz.frontends.native.relax.sharing import MOVEMENT, adapted, own, shared
from relayfuzz.operators.draft import (
    Call,
    Draft,
    Rejected,
    axis_of,
    call,
    coin_flip,
    shape_of_size,
    with_extent,
)
from relayfuzz.operators.record import Dynamic
from relayfuzz.operators.relax import Operand, refuse_if, relax_call
from relayfuzz.operators.spelling import Code
from relayfuzz.program.graph import Attrs
from relayfuzz.program.tensors import DTYPES, Array, Shape, require


def reshape(x: Array, *, shape: Ints) -> Array:
    """Reshape `x`. An extent of 0 copies the one in its place, and one of -1 is inferred."""
    require(min(shape, default=0) >= -1, "an extent must be -1 or more")
    return axes.reshape(x, newshape=shape)


def draw_reshape(d: Draft) -> Call:
    """Draw a new shape, most often with codes, so that it holds at other sizes too."""
    x = d.tensor(DTYPES)
    kept = d.rng.randint(0, max(x.rank - 1, 0)) if coin_flip(d, 0.4) else 0
    if coin_flip(d, 0.3):  # Some axes in a row become one.
        return call(x, shape=(0,) * kept + (-1,) + x.shape[d.rng.randint(kept, x.rank) + 1 :])
    rest = shape_of_size(d, int(np.prod(x.shape[kept:])), d.rng.randint(1, 5 - kept))
    if coin_flip(d):
        rest = with_extent(rest, axis_of(d, len(rest)), -1)
    return call(x, shape=() if x.size == 1 and coin_flip(d, 0.3) else (0,) * kept + rest)


def reshape_from_relay(newshape: Shape, allowzero: bool = False) -> Attrs:
    if allowzero:
        raise Rejected
    return {"shape": newshape}


def expand_dims(x: Array, *, axis: Int | Ints) -> Array:
    """Insert axes of extent 1, at these places of the result."""
    require(axis != (), "axis is empty")
    return np.expand_dims(x, axis)


def draw_expand_dims(d: Draft) -> Call:
    x = d.tensor(DTYPES, range(5))
    if x.rank == 4 or coin_flip(d, 0.7):
        return call(x, axis=(axis_of(d, x.rank + 1),))
    rank = x.rank + 2
    places = (place - rank * coin_flip(d, 0.3) for place in d.rng.sample(range(rank), 2))
    return call(x, axis=tuple(places))


def expand_dims_from_relay(axis: int, num_newaxis: int = 1) -> Attrs:
    first = axis if axis >= 0 else axis - num_newaxis + 1
    return {"axis": tuple(range(first, first + num_newaxis))}


def write_squeeze(x: Operand, *, axis: Shape | None) -> Code:
    refuse_if(axis is None and not x.is_static, "no axis, where a dynamic extent may be 1")
    return relax_call("squeeze", x, axis=axis)


OPERATORS = [
    adapted(
        "reshape",
        from_relay=reshape_from_relay,
        meaning=reshape,
        draw=draw_reshape,
        frequency=2,
        **MOVEMENT,
    ),
    own(
        "flatten",
        meaning=lambda x: x.ravel(),
        draw=lambda d: call(d.tensor(DTYPES)),
        takes_dynamic=Dynamic.ALL,
        frequency=0.6,
        **MOVEMENT,
    ),
    adapted(
        "expand_dims",
        from_relay=expand_dims_from_relay,
        meaning=expand_dims,
        draw=draw_expand_dims,
        takes_dynamic=Dynamic.ALL,
        **MOVEMENT,
    ),
    shared("squeeze", relax=write_squeeze),
    shared("transpose", "permute_dims"),
    shared("broadcast_to"),
]
