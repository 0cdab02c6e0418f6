"""Operators that write at the places that tensors of indices name."""

from collections.abc import Callable
from typing import Any, Literal

import numpy as np

from relayfuzz.frontends.native.operators import scattering
from relayfuzz.frontends.native.operators.attributes import INDICES, Int
from relayfuzz.frontends.native.operators.gathering import all_in_range, clip_indices, in_range
from relayfuzz.frontends.native.operators.scattering import Mode, Places
from relayfuzz.frontends.native.relax.operators.gathering import (
    by_axis,
    draw_index_list,
    draw_indices,
    require_index_list,
)
from relayfuzz.frontends.native.relax.sharing import own
from relayfuzz.operators.draft import (
    Call,
    Draft,
    axis_of,
    call,
    coin_flip,
    nonempty_tensor,
    with_extent,
)
from relayfuzz.operators.record import SAME, Accuracy, Operator, Reach
from relayfuzz.operators.relax import Operand, relax_call
from relayfuzz.operators.spelling import Code
from relayfuzz.program.tensors import DTYPES, FLOATS, NUMBERS, SIGNED, Array, is_float, require

Update = Callable[[Array, Places, Array, str], Array]
"""A function of the data, the places that are written, the updates and the kind of reduction."""


def apply_updates(x: Array, places: Places, updates: Array, reduction: str) -> Array:
    require(x.dtype != "bool" or reduction == "update", "only numbers can be reduced")
    if reduction != "mean":
        return scattering.apply_updates(x, places, updates, reduction)
    require(is_float(x), "only floats have a mean")
    return scattering.apply_updates(x, places, x[places] / 2 + updates / 2, "update")


def order_independent(x: Array, places: Places, updates: Array, reduction: str) -> Array:
    """Return the elements on which all orders agree. A mean is documented for one update alone."""
    mode = "update" if reduction == "mean" else reduction
    return scattering.order_independent(x, places, updates, mode)


def by_elements(update: Update) -> Callable[..., Array]:
    def meaning(
        x: Array,
        indices: Array,
        updates: Array,
        *,
        axis: Int = 0,
        reduction: Literal[Mode, "mean"] = "update",
    ) -> Array:
        return update(x, scattering.element_places(x, indices, updates, axis), updates, reduction)

    return meaning


def draw_scatter_elements(d: Draft) -> Call:
    """Draw a scatter whose indices, as ONNX allows, now and then span only part of the data."""
    x = nonempty_tensor(d, DTYPES)
    axis, reduction = axis_of(d, x.rank), None if x.dtype == "bool" else scattering.draw_mode(d)
    span = tuple(d.rng.randint(1, n) for n in x.shape) if coin_flip(d, 0.15) else x.shape
    extent = x.shape[axis]
    if reduction:
        indices = draw_indices(d, with_extent(span, axis, d.rng.randint(1, 4)), (0, extent - 1))
    else:  # No place is written twice.
        noise = np.random.default_rng(d.rng.getrandbits(32))
        orders = noise.random(with_extent(span, axis, extent)).argsort(axis)
        indices = d.constant(orders.take(range(d.rng.randint(1, extent)), axis), d.dtype(INDICES))
        reduction = "mean" if x.dtype in FLOATS and coin_flip(d, 0.3) else None
    updates = d.tensor_of_type(x.dtype, indices.shape)
    return call(x, indices, updates, axis=axis or None, reduction=reduction)


def by_coordinates(update: Update) -> Callable[..., Array]:
    def meaning(x: Array, indices: Array, updates: Array, *, reduction: Mode = "update") -> Array:
        return scattering.by_coordinates(update)(x, by_axis(indices), updates, mode=reduction)

    return meaning


def draw_scatter_nd(d: Draft) -> Call:
    x = nonempty_tensor(d, DTYPES)
    indexed = x.shape[: d.rng.randint(1, x.rank)]
    if reduction := None if x.dtype == "bool" else scattering.draw_mode(d):
        shape = (*d.shape(d.rng.randint(1, 2)), len(indexed))
        indices = draw_indices(d, shape, (0, min(indexed) - 1))
    else:
        indices = d.constant(scattering.draw_distinct_places(d, indexed).T, d.dtype(INDICES))
    updates = d.tensor_of_type(x.dtype, indices.shape[:-1] + x.shape[len(indexed) :])
    return call(x, indices, updates, reduction=reduction)


def by_index_list(update: Update) -> Callable[..., Array]:
    def meaning(x: Array, *others: Array, accumulate: bool = False) -> Array:
        """Update `x`, given indices for each of its axes and then the values."""
        require(x.ndim == len(others) - 1 > 0, "it takes indices for each axis, and then values")
        *indices, values = others
        require_index_list(indices)
        shape = np.broadcast_shapes(*(i.shape for i in indices))
        is_alike = (values.dtype, values.shape) == (x.dtype, shape)
        require(is_alike, f"the values must be {x.dtype}{list(shape)}")
        require(all(i.ndim for i in indices), "the indices must not be scalars")
        places = tuple(map(clip_indices, indices, x.shape))
        return update(x, places, values, "add" if accumulate else "update")

    return meaning


def draw_index_put(d: Draft) -> Call:
    x = nonempty_tensor(d, DTYPES, range(1, 5))
    if accumulate := x.dtype in NUMBERS and coin_flip(d):
        indices = draw_index_list(d, x.shape)
    else:
        places = scattering.draw_distinct_places(d, x.shape)
        indices = [d.constant(row, d.dtype(INDICES)) for row in places]
    values = d.tensor_of_type(x.dtype, np.broadcast_shapes(*(i.shape for i in indices)))
    return call(x, *indices, values, accumulate=accumulate or None)


def write_index_put(x: Operand, *others: Operand, **attrs: Any) -> Code:
    return relax_call("index_put", x, others[:-1], others[-1], **attrs)


def scatter(name: str, placed: Callable[[Update], Callable[..., Array]], **more: Any) -> Operator:
    more.setdefault("argument_dtypes", (SAME, SIGNED, SAME))
    return own(
        name,
        meaning=placed(apply_updates),
        stable=placed(order_independent),
        accuracy=Accuracy.ARITHMETIC,
        reach=Reach.TRACED,
        terms=lambda args, result: args[-1].size,
        frequency=0.6,
        **more,
    )


OPERATORS = [
    scatter(
        "scatter_elements",
        by_elements,
        defined=lambda x, indices, updates, axis=0, **attrs: in_range(indices, x.shape[axis]),
        draw=draw_scatter_elements,
    ),
    scatter(
        "scatter_nd",
        by_coordinates,
        defined=lambda x, indices, updates, **attrs: all_in_range(x, by_axis(indices)),
        draw=draw_scatter_nd,
    ),
    scatter(
        "index_put",
        by_index_list,
        argument_dtypes=None,
        defined=lambda x, *others, **attrs: all_in_range(x, others[:-1]),
        draw=draw_index_put,
        relax=write_index_put,
    ),
]
