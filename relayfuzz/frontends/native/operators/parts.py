"""Operators that keep or replace a regular part of a tensor: a slice, a triangle, a diagonal."""

import numpy as np

from relayfuzz.frontends.native.operators.attributes import (
    Int,
    Ints,
    Natural,
    checked_axes,
    checked_axis,
)
from relayfuzz.frontends.native.operators.movement import movement
from relayfuzz.frontends.native.operators.shapes.joining import concatenate
from relayfuzz.frontends.native.operators.shapes.margins import draw_strided_slice, strided_slice
from relayfuzz.operators.draft import (
    Call,
    Draft,
    Rejected,
    axes_of,
    call,
    coin_flip,
    maybe,
    nonempty_tensor,
    with_extent,
)
from relayfuzz.operators.record import SAME
from relayfuzz.operators.relax import (
    Operand,
    relax_call,
)
from relayfuzz.operators.spelling import Code
from relayfuzz.program.tensors import DTYPES, NUMBERS, Array, Shape, require


def slice_like(x: Array, like: Array, *, axes: Ints | None = None) -> Array:
    require(x.ndim == like.ndim > 0 and axes != (), "it takes equal ranks, and at least one axis")
    cut = range(x.ndim) if axes is None else checked_axes(axes, x.ndim)
    require(all(0 < like.shape[a] <= x.shape[a] for a in cut), "the slice is empty or too large")
    return x[tuple(slice(like.shape[a] if a in cut else None) for a in range(x.ndim))]


def draw_slice_like(d: Draft) -> Call:
    x = nonempty_tensor(d, DTYPES)
    like = d.tensor_of_type(x.dtype, tuple(d.rng.randint(1, extent) for extent in x.shape))
    return call(x, like, axes=maybe(d, axes_of(d, x.rank)))


def relax_slice_like(x: Operand, like: Operand, *, axes: Shape | None, result: Operand) -> Code:
    every_axis = [*range(x.ndim)]
    return relax_call("strided_slice", x, axes=every_axis, begin=[0] * x.ndim, end=result.shape)


def strided_set(
    x: Array, part: Array, *, begin: Ints, end: Ints, strides: Ints | None = None
) -> Array:
    places = strided_slice(
        np.arange(x.size).reshape(x.shape), begin=begin, end=end, strides=strides
    )
    require(part.shape == places.shape, f"the values must have shape {list(places.shape)}")
    y = x.flatten()
    y[places] = part
    return y.reshape(x.shape)


def draw_strided_set(d: Draft) -> Call:
    drawn = draw_strided_slice(d, plain=True)
    (x,) = drawn.args
    if x.rank > 2:  # The time to compile it grows steeply with the rank.
        raise Rejected
    shape = strided_slice(np.empty(x.shape, bool), **drawn.attrs).shape
    return call(x, d.tensor_of_type(x.dtype, shape), **drawn.attrs)


def fifo_buffer(x: Array, buffer: Array, *, axis: Natural) -> Array:
    newest = x.shape[checked_axis(axis, x.ndim)]
    require(x.ndim <= 4, "it takes rank 4 or less")
    require(0 < newest <= buffer.shape[axis], "the data must fit the buffer")
    return np.delete(concatenate(buffer, x, axis=axis), slice(newest), axis)


def draw_fifo_buffer(d: Draft) -> Call:
    buffer = nonempty_tensor(d, DTYPES, range(1, 5))
    axis = d.rng.randrange(buffer.rank)
    shape = with_extent(buffer.shape, axis, d.rng.randint(1, buffer.shape[axis]))
    return call(d.tensor_of_type(buffer.dtype, shape), buffer, axis=axis)


def diagonal_offsets(x: Array) -> Array:
    """Return how far above the main diagonal each element of a matrix lies."""
    require(x.ndim >= 2, "it takes matrices")
    return np.asarray(np.arange(x.shape[-1]) - np.arange(x.shape[-2])[:, None])


def trilu(x: Array, *, k: Int, upper: bool = True) -> Array:
    require(abs(k) < 2**30, "k is too far from the matrix")
    return np.where(
        diagonal_offsets(x) >= k if upper else diagonal_offsets(x) <= k, x, x.dtype.type(0)
    )


def draw_trilu(d: Draft) -> Call:
    return call(
        nonempty_tensor(d, NUMBERS, range(2, 6)), k=d.rng.randint(-3, 3), upper=coin_flip(d)
    )


def matrix_set_diag(x: Array, diagonal: Array, *, k: Int = 0) -> Array:
    rows, columns = np.nonzero(diagonal_offsets(x) == k)
    shape = (*x.shape[:-2], len(rows))
    require(len(rows) and diagonal.shape == shape, f"the diagonal must have shape {list(shape)}")
    y = x.copy()
    y[..., rows, columns] = diagonal
    return y


def draw_matrix_set_diag(d: Draft) -> Call:
    x = nonempty_tensor(d, DTYPES, range(2, 6))
    *batch, rows, columns = x.shape
    k = d.rng.randint(1 - rows, columns - 1)
    length = min(rows + min(k, 0), columns - max(k, 0))
    return call(x, d.tensor_of_type(x.dtype, (*batch, length)), k=k)


PAIR = (SAME, SAME)

OPERATORS = [
    movement(
        "slice_like",
        slice_like,
        draw_slice_like,
        argument_dtypes=(SAME, DTYPES),
        relax=relax_slice_like,
        frequency=0.4,
    ),
    movement("strided_set", strided_set, draw_strided_set, argument_dtypes=PAIR, frequency=0.4),
    movement("nn.fifo_buffer", fifo_buffer, draw_fifo_buffer, argument_dtypes=PAIR, frequency=0.2),
    movement(
        "trilu",
        trilu,
        draw_trilu,
        dtypes=NUMBERS,
        relax=lambda x, *, k, upper: relax_call("triu" if upper else "tril", x, k=k),
        frequency=0.5,
    ),
    movement(
        "matrix_set_diag",
        matrix_set_diag,
        draw_matrix_set_diag,
        argument_dtypes=PAIR,
        frequency=0.3,
    ),
]
