"""Operators that write at the places that a tensor of indices names."""

import math
from collections.abc import Callable
from typing import Any, Literal

import numpy as np

from relayfuzz.frontends.native.operators.attributes import INDICES, Int, Positives, checked_axis
from relayfuzz.frontends.native.operators.gathering import (
    all_in_range,
    clip_indices,
    draw_indices,
    in_range,
    relax_coordinates,
)
from relayfuzz.frontends.native.operators.movement import movement
from relayfuzz.frontends.native.operators.reductions import exponents_fit
from relayfuzz.operators.draft import (
    Call,
    Draft,
    Tensor,
    axis_of,
    call,
    maybe,
    nonempty_tensor,
    with_extent,
)
from relayfuzz.operators.record import SAME, Accuracy, Operator, Reach
from relayfuzz.operators.relax import (
    Operand,
    counterpart,
    relax_call,
)
from relayfuzz.operators.spelling import Code, calling
from relayfuzz.program.tensors import NUMBERS, Array, Shape, require, require_size

Mode = Literal["update", "add", "mul", "min", "max"]
COMBINED = {"add": np.add, "mul": np.multiply, "min": np.minimum, "max": np.maximum}
Places = tuple[Array, ...]


def apply_updates(x: Array, places: Places, updates: Array, mode: str) -> Array:
    y = x.copy()
    if mode == "update":
        y[places] = updates
    else:
        COMBINED[mode].at(y, places, updates)
    return y


def order_independent(x: Array, places: Places, updates: Array, mode: str) -> Array:
    """Return the elements that do not depend on the order of the updates.

    Of several updates to one place, any may be the last, and factors come in any order.
    """
    if mode == "mul":

        def add(sizes: Array) -> Array:
            own, others = np.split(sizes, [x.size])
            return apply_updates(own.reshape(x.shape), places, others.reshape(updates.shape), "add")

        return exponents_fit(np.append(x, updates), add)
    writes = apply_updates(np.zeros(x.shape), places, np.ones(updates.shape), "add")
    return np.asarray((writes <= 1) | (mode != "update"))


def element_places(x: Array, indices: Array, updates: Array, axis: int) -> Places:
    at = checked_axis(axis, x.ndim)
    require(indices.shape == updates.shape, "the indices and the updates differ in shape")
    extents = zip(with_extent(indices.shape, at, 0), x.shape, strict=True)
    require(all(used <= extent for used, extent in extents), "the indices overhang the data")
    places: list[Array] = list(np.indices(indices.shape, sparse=True))
    places[at] = clip_indices(indices, x.shape[at])
    return tuple(places)


def by_elements(rule: Callable[..., Array]) -> Callable[..., Array]:
    def meaning(
        x: Array, indices: Array, updates: Array, *, axis: Int = 0, reduction: Mode = "update"
    ) -> Array:
        return rule(x, element_places(x, indices, updates, axis), updates, reduction)

    return meaning


def elements_defined(x: Array, indices: Array, updates: Array, axis: int = 0, **attrs: Any) -> Any:
    """Return whether the indices are in range, and have the data's shape off the axis.

    TOPI documents indices of the data's shape. Only along the axis do they commonly differ.
    """
    at = checked_axis(axis, x.ndim)
    is_spanning = with_extent(indices.shape, at, 0) == with_extent(x.shape, at, 0)
    return is_spanning and in_range(indices, x.shape[at])


def draw_mode(d: Draft) -> str | None:
    return d.rng.choice([None, None, "add", *COMBINED])


def draw_scatter_elements(d: Draft) -> Call:
    x, mode = nonempty_tensor(d, NUMBERS), draw_mode(d)
    axis = axis_of(d, x.rank)
    shape = with_extent(x.shape, axis, d.rng.randint(1, x.shape[axis]))
    if mode:
        indices = draw_indices(d, x.shape[axis], with_extent(shape, axis, d.rng.randint(1, 4)))
    else:
        noise = np.random.default_rng(d.rng.getrandbits(32))
        orders = noise.random(with_extent(shape, axis, x.shape[axis])).argsort(axis)
        indices = d.constant(orders.take(range(shape[axis]), axis), d.rng.choice(INDICES))
    return call(x, indices, d.tensor_of_type(x.dtype, indices.shape), axis=axis, reduction=mode)


def by_coordinates(rule: Callable[..., Array]) -> Callable[..., Array]:
    def meaning(x: Array, indices: Array, updates: Array, *, mode: Mode = "update") -> Array:
        require(indices.ndim and 0 < len(indices) <= x.ndim, "the indices have the wrong depth")
        shape = indices.shape[1:] + x.shape[len(indices) :]
        require(updates.shape == shape, f"the updates must have shape {list(shape)}")
        return rule(x, tuple(map(clip_indices, indices, x.shape)), updates, mode)

    return meaning


def draw_distinct_places(d: Draft, shape: Shape) -> Array:
    """Draw distinct coordinates, with one row for each axis and one column for each place."""
    size = math.prod(shape)
    flat = d.rng.sample(range(size), d.rng.randint(1, min(size, 8)))
    return np.array(np.unravel_index(flat, shape))


def draw_scatter_nd(d: Draft) -> Call:
    x, mode = nonempty_tensor(d, NUMBERS), draw_mode(d)
    indexed = x.shape[: d.rng.randint(1, x.rank)]
    if mode:
        indices = draw_indices(d, min(indexed), (len(indexed), *d.shape(d.rng.randint(1, 2))))
    else:
        indices = d.constant(draw_distinct_places(d, indexed), d.rng.choice(INDICES))
    updates = d.tensor_of_type(x.dtype, indices.shape[1:] + x.shape[len(indexed) :])
    return call(x, indices, updates, mode=mode)


def relax_scatter_nd(x: Operand, indices: Operand, updates: Operand, *, mode: str) -> Code:
    return relax_call("scatter_nd", x, relax_coordinates(indices), updates, reduction=mode)


def scatter(name: str, placed: Callable[..., Any], **more: Any) -> Operator:
    return Operator(
        name=name,
        dtypes=NUMBERS,
        argument_dtypes=(SAME, INDICES, SAME),
        meaning=placed(apply_updates),
        stable=placed(order_independent),
        accuracy=Accuracy.ARITHMETIC,
        reach=Reach.TRACED,
        terms=lambda args, result: args[1].size,
        frequency=0.7,
        **more,
    )


def coordinates(indices: Array) -> Array:
    require(indices.ndim <= 2, "the indices must have rank 2 or less")
    return indices.T if indices.ndim == 2 else indices.reshape(1, -1)


def by_sparse_indices(rule: Callable[..., Array]) -> Callable[..., Array]:
    def meaning(indices: Array, values: Array, default: Array, *, output_shape: Positives) -> Array:
        require_size(output_shape)
        require(not default.ndim, "the default must be a scalar")
        require(values.shape == indices.shape[:1], "it needs one value for each index")
        require(len(coordinates(indices)) == len(output_shape), "the indices have the wrong depth")
        places = tuple(map(clip_indices, coordinates(indices), output_shape))
        return rule(np.full(output_shape, default), places, values.ravel(), "update")

    return meaning


def draw_sparse(d: Draft) -> tuple[list[Tensor], Shape]:
    """Draw the indices, the values and the default, and return them with the dense shape."""
    shape = tuple(max(extent, 1) for extent in d.shape(d.rng.randint(1, 3)))
    places, dtype = draw_distinct_places(d, shape).T, d.dtype(NUMBERS)
    indices = d.constant(places.squeeze() if len(shape) == 1 else places, d.rng.choice(INDICES))
    return [indices, d.tensor_of_type(dtype, indices.shape[:1]), d.tensor_of_type(dtype, ())], shape


def draw_sparse_to_dense(d: Draft) -> Call:
    args, shape = draw_sparse(d)
    return call(*args, output_shape=shape)


def sparse_in_range(indices: Array, *values: Array, output_shape: Shape) -> bool:
    return all(map(in_range, coordinates(indices), output_shape))


def invert_permutation(x: Array) -> Array:
    require(x.ndim == 1, "it takes a vector")
    return x.argsort().astype(x.dtype)


def draw_invert_permutation(d: Draft) -> Call:
    x = nonempty_tensor(d, ("float32",), [1])
    return call(d.apply("argsort", x, dtype=maybe(d, "int64", 0.2)))


OPERATORS = [
    scatter(
        "scatter_elements",
        by_elements,
        draw=draw_scatter_elements,
        defined=elements_defined,
        relax=counterpart("scatter_elements", "axis reduction"),
    ),
    scatter(
        "scatter_nd",
        by_coordinates,
        draw=draw_scatter_nd,
        defined=lambda x, indices, updates, **attrs: all_in_range(x, indices),
        relax=relax_scatter_nd,
    ),
    movement(
        "sparse_to_dense",
        by_sparse_indices(apply_updates),
        draw_sparse_to_dense,
        dtypes=NUMBERS,
        argument_dtypes=(INDICES, SAME, SAME),
        defined=sparse_in_range,
        stable=by_sparse_indices(order_independent),
        spell=calling("relay.sparse_to_dense", "sparse_values", "default_value"),
        frequency=0.3,
    ),
    Operator(
        name="invert_permutation",
        dtypes=INDICES,
        meaning=invert_permutation,
        defined=lambda x: np.array_equal(np.sort(x), np.arange(x.size)),
        draw=draw_invert_permutation,
        accuracy=Accuracy.EXACT,
        reach=Reach.WHOLE,
        frequency=0.2,
    ),
]
