"""Operators that read or write a tensor at given indices.

onnx.reference does most of these in Python loops and for few ranks, so each has a function here.
That wraps any index around, and `defined` says whether the indices are in range.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from relayfuzz.frontends.onnx.operators.operands import allowed, opset_of, option
from relayfuzz.frontends.onnx.operators.tensors.places import (
    INDICES,
    any_axis,
    any_indices,
    counts_back,
    either_way,
    setting,
    small_shape,
    unless_default,
)
from relayfuzz.frontends.onnx.record import OnnxOperator
from relayfuzz.frontends.onnx.records import operator
from relayfuzz.operators.axes import checked_axis
from relayfuzz.operators.draft import (
    Call,
    Draft,
    Draw,
    Tensor,
    axis_of,
    call,
    coin_flip,
    nonempty_tensor,
    with_extent,
)
from relayfuzz.operators.record import Accuracy
from relayfuzz.program.tensors import BOOL, Array, Shape, require

Index = tuple[Array, ...]
"""An index array for each of a tensor's first axes."""
Indexing = Callable[..., Index]
"""A function from a node's data, indices and attributes to the places that it reads or writes."""

IN_RANGE = "the indices are in range"
REDUCTIONS: dict[str, Any] = {
    "add": np.add,
    "mul": np.multiply,
    "max": np.maximum,
    "min": np.minimum,
}


def along_axis(x: Array, indices: Array, *, axis: int, **_: Any) -> Index:
    """Return the places of each index's own position, but for one axis."""
    require(indices.ndim == x.ndim, "the indices must have the rank of the data")
    index: list[Array] = list(np.indices(indices.shape, sparse=True))
    index[checked_axis(axis, x.ndim)] = indices.astype("int64")
    return tuple(index)


def by_tuples(x: Array, indices: Array, *, batch_dims: int = 0, **_: Any) -> Index:
    """Return the places that the last axis of the indices spells out, within each batch."""
    require(0 <= batch_dims < indices.ndim, "`batch_dims` must be below the rank of the indices")
    require(indices.shape[:batch_dims] == x.shape[:batch_dims], "the batch extents differ")
    require(0 < indices.shape[-1] <= x.ndim - batch_dims, "an index does not fit the data's rank")
    batches = np.indices(indices.shape[:-1], sparse=True)[:batch_dims]
    return (*batches, *np.moveaxis(indices.astype("int64"), -1, 0))


def wrapped(index: Index, shape: Shape) -> Index:
    return tuple(places % max(n, 1) for places, n in zip(index, shape, strict=False))


def is_in_range(index: Index, shape: Shape, opset: int) -> bool:
    pairs = zip(index, shape, strict=False)
    return all(((-n * (opset >= 11) <= places) & (places < n)).all() for places, n in pairs)


def gather(x: Array, indices: Array, *, axis: int, **_: Any) -> Array:
    return np.asarray(np.take(x, indices % max(x.shape[axis], 1), axis))


def gather_defined(x: Array, indices: Array, *, axis: int, opset: int, **_: Any) -> bool:
    return is_in_range((indices,), (x.shape[axis],), opset)


def gathering(name: str, draw: Draw, indexing: Indexing) -> OnnxOperator:
    """Return the record of an operator that reads the places that `indexing` gives."""

    def compute(x: Array, indices: Array, **attrs: Any) -> Array:
        return np.asarray(x[wrapped(indexing(x, indices, **attrs), x.shape)])

    def defined(x: Array, indices: Array, **attrs: Any) -> bool:
        return is_in_range(indexing(x, indices, **attrs), x.shape, attrs["opset"])

    return operator(name, draw, compute=compute, defined=defined, documented={IN_RANGE: defined})


def scattering(name: str, draw: Draw, indexing: Indexing) -> OnnxOperator:
    """Return the record of an operator that writes to the places that `indexing` gives."""

    def compute(x: Array, indices: Array, updates: Array, **attrs: Any) -> Array:
        y, index = x.copy(), wrapped(indexing(x, indices, **attrs), x.shape)
        require(updates.shape == y[index].shape, "the updates do not fit the indices")
        if reduce := REDUCTIONS.get(attrs.get("reduction", "none")):
            reduce.at(y, index, updates)
        else:
            y[index] = updates
        return y

    def defined(x: Array, indices: Array, updates: Array, **attrs: Any) -> bool:
        index = indexing(x, indices, **attrs)
        if not is_in_range(index, x.shape, attrs["opset"]):
            return False
        places = np.ravel_multi_index(wrapped(index, x.shape), x.shape[: len(index)])
        return attrs.get("reduction") in REDUCTIONS or np.unique(places).size == places.size

    return operator(
        name,
        draw,
        Accuracy.ARITHMETIC,
        compute=compute,
        defined=defined,
        documented={f"{IN_RANGE}, and distinct unless it reduces": defined},
        choices={"reduction": ("none", *REDUCTIONS)} if name != "Scatter" else None,
        terms=lambda args, result: min(args[-1].size, 64),
    )


def indexed(d: Draft, op: str) -> Tensor:
    return nonempty_tensor(d, allowed(d, op), range(1, 5))


def draw_gather(d: Draft) -> Call:
    x = indexed(d, "Gather")
    axis = axis_of(d, x.rank)
    extent, given = x.shape[axis], unless_default(d, axis, 0)
    if coin_flip(d, 0.35):
        places = tuple(either_way(d, d.rng.randrange(extent), extent) for _ in range(3))
        return call(x, indices=d.rng.choice([places[0], places[:1], places]), axis=given)
    shape = (0,) if coin_flip(d, 0.02) else small_shape(d, d.rng.choice([0, 1, 1, 2, 3]))
    return call(x, any_indices(d, d.dtype(INDICES), shape, extent), axis=given)


def shape_within(d: Draft, x: Tensor) -> Shape:
    """Return the tensor's shape, now and then with smaller extents."""
    return x.shape if coin_flip(d, 0.6) else tuple(d.rng.randint(1, n) for n in x.shape)


def draw_gather_elements(d: Draft) -> Call:
    x = indexed(d, "GatherElements")
    axis = any_axis(d, x.rank)
    shape = with_extent(shape_within(d, x), axis, d.rng.randint(1, 4))
    indices = any_indices(d, d.dtype(INDICES), shape, x.shape[axis])
    return call(x, indices, axis=unless_default(d, axis, 0))


def draw_gather_nd(d: Draft) -> Call:
    x = indexed(d, "GatherND")
    batch_dims = option(d, "GatherND", "batch_dims", *range(x.rank))
    batch = x.shape[: batch_dims or 0]
    extents = x.shape[len(batch) : d.rng.randint(len(batch) + 1, x.rank)]
    shape = (*batch, *small_shape(d, d.rng.choice([0, 1, 1, 2])), len(extents))
    return call(x, any_indices(d, "int64", shape, min(extents)), batch_dims=batch_dims)


def draw_reduction(d: Draft, op: str, x: Tensor) -> str | None:
    known = [] if x.dtype in BOOL else list(REDUCTIONS)[: 4 if opset_of(d) >= 18 else 2]
    reduction: str | None = option(d, op, "reduction", "none", *known, chance=0.7)
    return reduction


def distinct_indices(d: Draft, places: Array, extents: Shape | int, dtype: str) -> Tensor:
    """Return a constant, or an input of fixed value, that holds these places."""
    if counts_back(d) and coin_flip(d):
        flips = np.reshape([coin_flip(d) for _ in range(places.size)], places.shape)
        places = places - flips * np.array(extents)
    return setting(d, places.astype(dtype), 0.4)


def draw_scatter_elements(d: Draft, op: str = "ScatterElements") -> Call:
    x = indexed(d, op)
    axis, reduction, dtype = any_axis(d, x.rank), draw_reduction(d, op, x), d.dtype(INDICES)
    extent = x.shape[axis]
    shape = with_extent(shape_within(d, x), axis, d.rng.randint(1, min(extent, 4)))
    if reduction in REDUCTIONS:
        shape = with_extent(shape, axis, d.rng.randint(1, 4))
        indices = any_indices(d, dtype, shape, extent)
    else:
        rows = np.zeros(shape, "int64")
        places = np.apply_along_axis(lambda row: d.rng.sample(range(extent), len(row)), axis, rows)
        indices = distinct_indices(d, places, extent, dtype)
    updates = d.tensor_of_type(x.dtype, shape)
    return call(x, indices, updates, axis=unless_default(d, axis, 0), reduction=reduction)


def draw_scatter_nd(d: Draft) -> Call:
    x = indexed(d, "ScatterND")
    reduction = draw_reduction(d, "ScatterND", x)
    extents = x.shape[: d.rng.randint(1, x.rank)]
    shape = small_shape(d, d.rng.choice([0, 1, 1, 1, 2]))
    room, count = int(np.prod(extents)), int(np.prod(shape))
    if reduction in REDUCTIONS:
        indices = any_indices(d, "int64", (*shape, len(extents)), min(extents))
    else:
        shape, count = (shape, count) if count <= room else ((room,), room)
        places = np.stack(np.unravel_index(d.rng.sample(range(room), count), extents), -1)
        indices = distinct_indices(d, places.reshape(*shape, -1), extents, "int64")
    updates = d.tensor_of_type(x.dtype, shape + x.shape[len(extents) :])
    return call(x, indices, updates, reduction=reduction)


OPERATORS = [
    operator(
        "Gather",
        draw_gather,
        compute=gather,
        defined=gather_defined,
        documented={IN_RANGE: gather_defined},
        frequency=2,
    ),
    gathering("GatherElements", draw_gather_elements, along_axis),
    gathering("GatherND", draw_gather_nd, by_tuples),
    scattering("Scatter", lambda d: draw_scatter_elements(d, "Scatter"), along_axis),
    scattering("ScatterElements", draw_scatter_elements, along_axis),
    scattering("ScatterND", draw_scatter_nd, by_tuples),
]
