"""Operators that read at the places that a tensor of indices names."""

from collections.abc import Sequence
from typing import Any, Literal

import numpy as np

from relayfuzz.frontends.native.operators import gathering
from relayfuzz.frontends.native.operators.attributes import INDICES, Int, Natural, checked_axis
from relayfuzz.frontends.native.relax.sharing import MOVEMENT, adapted, own, shared
from relayfuzz.operators.draft import (
    Bounds,
    Call,
    Draft,
    Rejected,
    Tensor,
    axis_of,
    call,
    coin_flip,
    maybe,
    nonempty_tensor,
    with_extent,
)
from relayfuzz.operators.record import SAME
from relayfuzz.operators.relax import relax_call
from relayfuzz.program.graph import Attrs
from relayfuzz.program.tensors import (
    DTYPES,
    FLOATS,
    SIGNED,
    Array,
    Dtypes,
    Shape,
    extremes,
    is_float,
    require,
)

TAKEN_BY = (*SIGNED, "uint8", "uint16", "uint32")
"""The dtypes of indices for `take`, which unlike its neighbours accepts unsigned ones."""


def draw_indices(d: Draft, shape: Shape, within: Bounds, dtypes: Dtypes = SIGNED) -> Tensor:
    """Draw indices, mostly of the usual dtypes."""
    dtype = d.dtype(INDICES if coin_flip(d, 0.85) else dtypes)
    lowest, highest = extremes(dtype)
    return d.tensor_of_type(dtype, shape, (max(within[0], lowest), min(within[1], highest)))


def draw_index_list(d: Draft, extents: Shape, from_end: bool = False) -> list[Tensor]:
    """Draw indices for each of these extents, in shapes that broadcast together."""
    shape = d.shape(d.rng.randint(1, 2))
    shapes = [tuple(1 if coin_flip(d, 0.2) else n for n in shape) for _ in extents]
    pairs = zip(shapes, extents, strict=True)
    return [draw_indices(d, own_shape, (-n * from_end, n - 1)) for own_shape, n in pairs]


def require_index_list(indices: Sequence[Array]) -> None:
    require(all(i.dtype.name in SIGNED for i in indices), "the indices must be signed integers")


def take(
    x: Array,
    indices: Array,
    *,
    axis: Int | None = None,
    mode: Literal["fast", "nan", "wrap", "clip"] = "fast",
) -> Array:
    require(axis is not None or x.ndim == 1, "without an axis it takes a vector")
    at, indices = checked_axis(axis or 0, x.ndim), indices.astype("int64")
    if mode != "nan":
        return gathering.take(x, indices, axis=at, mode=mode)
    require(is_float(x), f"{x.dtype} has no NaN")
    with_nan = np.insert(x, x.shape[at], np.nan, at)
    return gathering.take(with_nan, np.where(indices < 0, x.shape[at], indices), axis=at)


def take_stable(x: Array, indices: Array, axis: int | None = None, mode: str = "fast") -> bool:
    """Return False if an index that NumPy counts from the end could as well give NaN."""
    return mode != "nan" or not ((indices < 0) & (indices >= -x.shape[axis or 0])).any()


def draw_take(d: Draft) -> Call:
    x = nonempty_tensor(d, DTYPES)
    axis = maybe(d, axis_of(d, x.rank), 0.5 if x.rank == 1 else 1)
    mode = d.rng.choice([None, "wrap", "clip", "nan" if x.dtype in FLOATS else None])
    extent = x.shape[axis or 0]
    within = (-extent - 2, 2 * extent) if mode in ("wrap", "clip") else (0, extent - 1)
    indices = draw_indices(d, d.shape(d.rng.randint(0, 2)), within, TAKEN_BY)
    return call(x, indices, axis=axis, mode=mode)


def take_from_relay(batch_dims: int = 0, **attrs: Any) -> Attrs:
    if batch_dims:
        raise Rejected
    return {"mode": "clip", **attrs}


def draw_gather_elements(d: Draft) -> Call:
    x = nonempty_tensor(d, DTYPES)
    axis = axis_of(d, x.rank)
    shape = with_extent(x.shape, axis, d.rng.randint(1, 5))
    return call(x, draw_indices(d, shape, (0, x.shape[axis] - 1)), axis=axis or None)


def by_axis(coordinates: Array) -> Array:
    """Return coordinates that run along the last axis as Relay has them, along the first."""
    require(coordinates.ndim, "the indices must not be a scalar")
    return np.moveaxis(coordinates, -1, 0).astype("int64")


def gather_nd(x: Array, indices: Array, *, batch_dims: Natural = 0) -> Array:
    return gathering.gather_nd(x, by_axis(indices), batch_dims=batch_dims)


def gather_nd_defined(x: Array, indices: Array, batch_dims: int = 0) -> bool:
    return gathering.all_in_range(x, by_axis(indices), batch_dims)


def draw_gather_nd(d: Draft) -> Call:
    x = nonempty_tensor(d, DTYPES)
    batch = d.rng.randrange(x.rank) if coin_flip(d, 0.3) else 0
    indexed = x.shape[batch : d.rng.randint(batch + 1, x.rank)]
    shape = (*x.shape[:batch], *d.shape(d.rng.randint(0, 2)), len(indexed))
    indices = d.tensor_of_type("int64", shape, (0, min(indexed) - 1))
    return call(x, indices, batch_dims=batch or None)


def from_front(x: Array, indices: Sequence[Array]) -> list[Array]:
    """Return the indices of the leading axes of `x`, with none that counts from the end."""
    require_index_list(indices)
    require(len(indices) <= x.ndim, "there are more indices than axes")
    return [i + np.int64(n) * (i < 0) for i, n in zip(indices, x.shape, strict=False)]


def draw_index_tensor(d: Draft) -> Call:
    x = nonempty_tensor(d, DTYPES)
    indexed = x.shape[: d.rng.randint(1, min(x.rank, 3))]
    return call(x, *draw_index_list(d, indexed, from_end=coin_flip(d, 0.2)))


OPERATORS = [
    adapted(
        "take",
        from_relay=take_from_relay,
        argument_dtypes=(SAME, TAKEN_BY),
        meaning=take,
        defined=lambda *args, mode="fast", **at: gathering.take_defined(*args, mode=mode, **at),
        stable=take_stable,
        draw=draw_take,
        frequency=1.5,
        **MOVEMENT,
    ),
    shared(
        "gather",
        "gather_elements",
        defaults={"axis": 0},
        argument_dtypes=(SAME, SIGNED),
        draw=draw_gather_elements,
    ),
    own(
        "gather_nd",
        argument_dtypes=(SAME, ("int64",)),
        meaning=gather_nd,
        defined=gather_nd_defined,
        draw=draw_gather_nd,
        frequency=0.6,
        **MOVEMENT,
    ),
    shared(
        "adv_index",
        "index_tensor",
        meaning=lambda x, *indices: gathering.adv_index(x, *from_front(x, indices)),
        defined=lambda x, *indices: gathering.all_in_range(x, from_front(x, indices)),
        draw=draw_index_tensor,
        relax=lambda x, *indices: relax_call("index_tensor", x, indices),
    ),
    shared("reverse_sequence"),
]
