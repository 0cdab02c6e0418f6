"""Joining, splitting, reversing and repeating along an axis."""

import numpy as np

from relayfuzz.frontends.native.operators.attributes import Int, Positive, Positives, checked_axis
from relayfuzz.frontends.native.operators.movement import movement
from relayfuzz.operators.draft import NOT_SCALAR, Call, Draft, axis_of, call, coin_flip, with_extent
from relayfuzz.operators.record import Dynamic
from relayfuzz.operators.relax import (
    Operand,
    counterpart,
    refuse_if,
    relax_call,
)
from relayfuzz.operators.spelling import Code
from relayfuzz.program.tensors import DTYPES, Array, Shape, require, require_size


def concatenate(*xs: Array, axis: Int) -> Array:
    require_size([sum(x.size for x in xs)])
    return np.concatenate(xs, axis)


def draw_concatenate(d: Draft) -> Call:
    x = d.tensor(DTYPES, NOT_SCALAR)
    axis = axis_of(d, x.rank)
    extents = [d.rng.choice([x.shape[axis], 1, 2, 3]) for _ in range(d.rng.choice([0, 1, 1, 2, 3]))]
    xs = [x, *(d.tensor_of_type(x.dtype, with_extent(x.shape, axis, extent)) for extent in extents)]
    return call(*d.rng.sample(xs, len(xs)), axis=axis)


def stack(*xs: Array, axis: Int) -> Array:
    require_size([sum(x.size for x in xs)])
    return np.stack(xs, axis)


def draw_stack(d: Draft) -> Call:
    x = d.tensor(DTYPES, range(5))
    others = [d.tensor_of_type(x.dtype, x.shape) for _ in range(d.rng.randint(0, 2))]
    return call(x, *others, axis=axis_of(d, x.rank + 1))


def split(
    x: Array, *, indices_or_sections: Positive | Positives, axis: Int = 0
) -> tuple[Array, ...]:
    extent = x.shape[checked_axis(axis, x.ndim)]
    if isinstance(indices_or_sections, int):
        require(indices_or_sections <= extent, "there are more sections than elements")
    else:
        edges = [0, *indices_or_sections, extent]
        require(edges == sorted(set(edges)), "the indices must rise, and lie inside the axis")
    return tuple(np.split(x, indices_or_sections, axis))


def draw_split(d: Draft) -> Call:
    x = d.tensor(DTYPES, NOT_SCALAR)
    axis = axis_of(d, x.rank)
    extent = x.shape[axis]
    if extent < 2 or coin_flip(d):
        sections = d.rng.choice([n for n in range(1, 5) if extent % n == 0])
        return call(x, indices_or_sections=sections, axis=axis)
    cuts = sorted(d.rng.sample(range(1, extent), min(d.rng.randint(1, 2), extent - 1)))
    return call(x, indices_or_sections=tuple(cuts), axis=axis)


def relax_split(x: Operand, *, indices_or_sections: int | Shape, axis: int) -> Code:
    refuse_if(indices_or_sections in (1, ()), "one part")
    return relax_call("split", x, indices_or_sections, axis=axis)


def reverse(x: Array, *, axis: Int) -> Array:
    return np.flip(x, checked_axis(axis, x.ndim))


def draw_reverse(d: Draft) -> Call:
    x = d.tensor(DTYPES, NOT_SCALAR)
    return call(x, axis=axis_of(d, x.rank))


def tile(x: Array, *, reps: Positives) -> Array:
    require(reps, "reps is empty")
    require_size([x.size, *reps])
    return np.tile(x, reps)


def draw_tile(d: Draft) -> Call:
    reps = tuple(d.rng.choice([1, 1, 2, 3]) for _ in range(d.rng.randint(1, 4)))
    return call(d.tensor(DTYPES), reps=reps)


def repeat(x: Array, *, repeats: Positive, axis: Int) -> Array:
    require_size([x.size, repeats])
    return np.repeat(x, repeats, checked_axis(axis, x.ndim))


def draw_repeat(d: Draft) -> Call:
    x = d.tensor(DTYPES, NOT_SCALAR)
    return call(x, repeats=d.rng.randint(1, 3), axis=axis_of(d, x.rank))


OPERATORS = [
    movement(
        "concatenate",
        concatenate,
        draw_concatenate,
        takes_list=True,
        relax=lambda *xs, axis: relax_call("concat", xs, axis=axis),
        takes_dynamic=Dynamic.INPUT_AXES,
        frequency=2,
    ),
    movement(
        "stack",
        stack,
        draw_stack,
        takes_list=True,
        relax=lambda *xs, axis: relax_call("stack", xs, axis=axis),
        takes_dynamic=Dynamic.INPUT_AXES,
    ),
    movement("split", split, draw_split, relax=relax_split, takes_dynamic=Dynamic.INPUT_AXES),
    movement("reverse", reverse, draw_reverse, relax=counterpart("flip", "axis")),
    movement(
        "tile",
        tile,
        draw_tile,
        relax=lambda x, *, reps: relax_call("tile", x, reps),
        takes_dynamic=Dynamic.INPUT_AXES,
    ),
    movement(
        "repeat",
        repeat,
        draw_repeat,
        relax=counterpart("repeat", "repeats axis"),
        takes_dynamic=Dynamic.INPUT_AXES,
    ),
]
