"""Operators that read at the places that a tensor of indices names."""

import math
from collections.abc import Callable, Sequence
from typing import Any, Literal

import numpy as np

from relayfuzz.frontends.native.operators.attributes import (
    INDICES,
    Finite,
    Int,
    Natural,
    checked_axes,
    checked_axis,
    require_fill,
)
from relayfuzz.frontends.native.operators.movement import movement
from relayfuzz.operators.draft import (
    Call,
    Draft,
    Tensor,
    axis_of,
    call,
    coin_flip,
    maybe,
    nonempty_tensor,
    with_extent,
)
from relayfuzz.operators.record import SAME, Dynamic
from relayfuzz.operators.relax import (
    Operand,
    counterpart,
    relax_call,
)
from relayfuzz.operators.spelling import Code, calling
from relayfuzz.program.tensors import DTYPES, NUMBERS, Array, Shape, require, require_size


def draw_indices(d: Draft, extent: int, shape: Shape) -> Tensor:
    return d.tensor_of_type(d.rng.choice(INDICES), shape, (0, extent - 1))


def in_range(indices: Array, extent: int) -> bool:
    """Return whether all indices are in range, as one that is not may trap and void the result."""
    return bool(((indices >= 0) & (indices < extent)).all())


def all_in_range(x: Array, indices: Sequence[Array] | Array, first_axis: int = 0) -> bool:
    return all(map(in_range, indices, x.shape[first_axis:]))


def clip_indices(indices: Array, extent: int) -> Array:
    """Clip indices into range. Those outside have no meaning, but must not stop the evaluation."""
    require(extent, "there is nothing to index")
    return np.asarray(np.clip(indices, 0, extent - 1), "int64")


def map_over_batch(
    pick: Callable[[Array, Array], Array], x: Array, indices: Array, dims: int
) -> Array:
    """Apply `pick` to each entry of the first `dims` axes of `x`, with that entry's indices."""
    if not dims:
        return pick(x, indices)
    batch = x.shape[:dims]
    require(batch == indices.shape[:dims], "the batch extents differ")
    require(math.prod(batch) <= 2**16, "the batch is past the size limit")
    picked = np.stack([pick(x[at], indices[at]) for at in np.ndindex(batch)])
    return picked.reshape(batch + picked.shape[1:])


def take(
    x: Array,
    indices: Array,
    *,
    axis: Int | None = None,
    batch_dims: Natural = 0,
    mode: Literal["clip", "wrap", "fast"] = "clip",
) -> Array:
    x, at = (x.ravel(), 0) if axis is None else (x, checked_axis(axis, x.ndim))
    require(batch_dims <= at, "batch_dims is past the axis")
    require_size(x.shape[:at] + indices.shape[batch_dims:] + x.shape[at + 1 :])
    indices = clip_indices(
        indices % max(x.shape[at], 1) if mode == "wrap" else indices, x.shape[at]
    )
    return map_over_batch(lambda x, i: np.take(x, i, at - batch_dims), x, indices, batch_dims)


def take_defined(x: Array, indices: Array, axis: int | None = None, **attrs: Any) -> bool:
    return attrs.get("mode") != "fast" or in_range(
        indices, x.size if axis is None else x.shape[axis]
    )


def draw_take(d: Draft) -> Call:
    x = nonempty_tensor(d, DTYPES)
    axis = maybe(d, axis_of(d, x.rank), 0.85)
    extent = x.size if axis is None else x.shape[axis]
    batch = d.rng.randint(0, axis % x.rank) if axis and coin_flip(d, 0.3) else 0
    mode = d.rng.choice([None, "wrap", "fast"])
    within = (0, extent - 1) if mode == "fast" else (-extent - 2, 2 * extent)
    shape = x.shape[:batch] + d.shape(d.rng.randint(bool(batch), 2))
    indices = d.tensor_of_type(d.rng.choice(INDICES), shape, within)
    return call(x, indices, axis=axis, batch_dims=batch or None, mode=mode)


def relax_take(x: Operand, indices: Operand, *, axis: int | None, mode: str) -> Code:
    data = relax_call("flatten", x) if axis is None else x
    return relax_call("take", data, indices, axis=axis or 0, mode=mode)


def gather(x: Array, indices: Array, *, axis: Int) -> Array:
    at = checked_axis(axis, x.ndim)
    alike = with_extent(indices.shape, at, 0) == with_extent(x.shape, at, 0)
    require(alike, "the shapes may differ only at the axis")
    return np.take_along_axis(x, clip_indices(indices, x.shape[at]), at)


def draw_gather(d: Draft) -> Call:
    x = nonempty_tensor(d, DTYPES)
    axis = axis_of(d, x.rank)
    shape = with_extent(x.shape, axis, d.rng.randint(1, 5))
    return call(x, draw_indices(d, x.shape[axis], shape), axis=axis)


def adv_index(x: Array, *indices: Array) -> Array:
    require(0 < len(indices) <= x.ndim, "it takes a tensor, and indices for its leading axes")
    require(all(i.dtype.name in INDICES for i in indices), "the indices must be int32 or int64")
    require_size(np.broadcast_shapes(*(i.shape for i in indices)) + x.shape[len(indices) :])
    return np.asarray(x[tuple(map(clip_indices, indices, x.shape))])


def draw_adv_index(d: Draft) -> Call:
    x, shape = nonempty_tensor(d, DTYPES), d.shape(d.rng.randint(1, 2))
    extents = x.shape[: d.rng.randint(1, min(x.rank, 3))]
    shapes = [tuple(1 if coin_flip(d, 0.2) else n for n in shape) for _ in extents]
    return call(x, *(draw_indices(d, *pair) for pair in zip(extents, shapes, strict=True)))


def gather_nd(x: Array, indices: Array, *, batch_dims: Natural = 0) -> Array:
    """Gather by coordinates, which run along the first axis of `indices`."""
    require(indices.ndim > batch_dims, "batch_dims is past the rank of the indices")
    require_size(indices.shape[1:] + x.shape[batch_dims + len(indices) :])
    by_batch = np.moveaxis(indices, 0, batch_dims)
    return map_over_batch(lambda x, i: adv_index(x, *map(np.asarray, i)), x, by_batch, batch_dims)


def draw_gather_nd(d: Draft) -> Call:
    x = nonempty_tensor(d, DTYPES)
    batch = d.rng.randrange(x.rank) if coin_flip(d, 0.3) else 0
    depth = d.rng.randint(1, x.rank - batch)
    shape = (depth, *x.shape[:batch], *d.shape(d.rng.randint(0, 2)))
    indices = draw_indices(d, min(x.shape[batch : batch + depth]), shape)
    return call(x, indices, batch_dims=batch or None)


def relax_coordinates(indices: Operand) -> Code:
    """Convert coordinates from Relay's form, along the first axis, to int64 along the last."""
    wide = indices if indices.dtype == "int64" else relax_call("astype", indices, "int64")
    axes = [*range(1, indices.ndim), 0]
    return relax_call("permute_dims", wide, axes=axes) if indices.ndim > 1 else wide


def relax_gather_nd(x: Operand, indices: Operand, *, batch_dims: int) -> Code:
    return relax_call("gather_nd", x, relax_coordinates(indices), batch_dims=batch_dims)


def sequence_positions(x: Array, lengths: Array, axis: int, batch_axis: int) -> tuple[Array, Array]:
    """Return each element's position in its sequence, and that sequence's length."""
    axis, batch_axis = checked_axes((axis, batch_axis), x.ndim)
    require(lengths.shape == (x.shape[batch_axis],), "it needs one length for each sequence")
    places = np.indices(x.shape, sparse=True)
    return places[axis], lengths[places[batch_axis]]


def reverse_sequence(x: Array, lengths: Array, *, seq_axis: Int = 1, batch_axis: Int = 0) -> Array:
    place, length = sequence_positions(x, lengths, seq_axis, batch_axis)
    length = np.clip(length, 1, x.shape[seq_axis])
    return np.take_along_axis(x, np.where(place < length, length - 1 - place, place), seq_axis)


def draw_reverse_sequence(d: Draft) -> Call:
    x = nonempty_tensor(d, DTYPES, range(2, 6))
    axis, batch_axis = d.rng.sample(range(x.rank), 2)
    lengths = draw_indices(d, x.shape[axis] + 2, (x.shape[batch_axis],))
    return call(x, lengths, seq_axis=axis, batch_axis=batch_axis)


def sequence_mask(
    x: Array, lengths: Array, *, mask_value: Finite = 0, axis: Literal[0, 1] = 0
) -> Array:
    require_fill("mask_value", mask_value, x)
    place, length = sequence_positions(x, lengths, axis, 1 - axis)
    return np.where(place < length, x, x.dtype.type(mask_value))


def draw_sequence_mask(d: Draft) -> Call:
    x, axis = nonempty_tensor(d, NUMBERS, range(2, 6)), d.rng.randint(0, 1)
    lengths = draw_indices(d, x.shape[axis] + 2, (x.shape[1 - axis],))
    return call(x, lengths, mask_value=maybe(d, 3.0), axis=axis)


INDEXED = (SAME, INDICES)

OPERATORS = [
    movement(
        "take",
        take,
        draw_take,
        argument_dtypes=INDEXED,
        defined=take_defined,
        relax=relax_take,
        takes_dynamic=Dynamic.INPUT_AXES,
        frequency=1.5,
    ),
    movement(
        "gather",
        gather,
        draw_gather,
        argument_dtypes=INDEXED,
        defined=lambda x, indices, axis: in_range(indices, x.shape[axis]),
        documented={"the indices are not empty along the axis": lambda x, at, axis: at.shape[axis]},
        spell=calling("relay.gather", "indices"),
        relax=counterpart("gather_elements", "axis"),
        takes_dynamic=Dynamic.INPUT_AXES,
    ),
    movement(
        "gather_nd",
        gather_nd,
        draw_gather_nd,
        argument_dtypes=INDEXED,
        defined=lambda x, indices, batch_dims=0: all_in_range(x, indices, batch_dims),
        relax=relax_gather_nd,
        frequency=0.6,
    ),
    movement(
        "adv_index",
        adv_index,
        draw_adv_index,
        argument_dtypes=None,
        takes_list=True,
        defined=lambda x, *indices: all_in_range(x, indices),
        relax=lambda x, *indices: relax_call("index_tensor", x, indices),
        frequency=0.6,
    ),
    movement(
        "reverse_sequence",
        reverse_sequence,
        draw_reverse_sequence,
        argument_dtypes=INDEXED,
        relax=counterpart("reverse_sequence", "seq_axis batch_axis"),
        frequency=0.4,
    ),
    movement(
        "sequence_mask",
        sequence_mask,
        draw_sequence_mask,
        dtypes=NUMBERS,
        argument_dtypes=INDEXED,
        frequency=0.4,
    ),
]
