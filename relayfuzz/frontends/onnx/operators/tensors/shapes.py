"""Operators that read a tensor's shape, or give it another."""

from typing import Any

import numpy as np

from relayfuzz.frontends.onnx.operators.operands import allowed, operand, option
from relayfuzz.frontends.onnx.operators.tensors.places import (
    any_axes,
    counts_back,
    either_way,
    small_shape,
    unless_default,
)
from relayfuzz.frontends.onnx.records import operator
from relayfuzz.operators.draft import (
    Call,
    Draft,
    Rejected,
    Tensor,
    call,
    coin_flip,
    maybe,
    shape_of_size,
    with_extent,
)
from relayfuzz.operators.record import Reach
from relayfuzz.program.tensors import Array, Shape


def draw_reshape(d: Draft) -> Call:
    x = operand(d, "Reshape")
    allowzero = option(d, "Reshape", "allowzero", 0, 1, chance=0.3)
    if allowzero and coin_flip(d, 0.2):
        x = d.tensor_of_type(x.dtype, (*x.shape[:3], 0))
    if x.size == 1 and coin_flip(d, 0.3):
        return call(x, shape=(), allowzero=allowzero)
    kept = x.shape[: d.rng.randint(0, min(x.rank, 2))] if x.size else ()
    rest = shape_of_size(d, x.size // int(np.prod(kept)), d.rng.randint(1, 3))
    shape = (*(0 if not allowzero and coin_flip(d) else n for n in kept), *rest)
    if x.size and coin_flip(d):
        shape = with_extent(shape, d.rng.randrange(len(shape)), -1)
    return call(x, shape=shape, allowzero=allowzero)


def draw_flatten(d: Draft) -> Call:
    x = operand(d, "Flatten")
    axis = d.rng.randint(-x.rank * counts_back(d), x.rank)
    return call(x, axis=unless_default(d, axis, 1))


def with_unit_axes(d: Draft, x: Tensor) -> Tensor:
    """Return the tensor, or a new one like it, with at least one axis of extent 1."""
    if 1 in x.shape:
        return x
    axis = d.rng.randint(0, x.rank)
    if coin_flip(d):
        return d.apply("Unsqueeze", x, axes=(axis,))
    return d.tensor_of_type(x.dtype, (*x.shape[:axis], 1, *x.shape[axis:]))


def draw_squeeze(d: Draft) -> Call:
    x = with_unit_axes(d, operand(d, "Squeeze"))
    units = [either_way(d, axis, x.rank) for axis, n in enumerate(x.shape) if n == 1]
    axes = tuple(d.rng.sample(units, d.rng.randint(1, len(units))))
    return call(x, axes=maybe(d, axes, 0.75))


def unsqueeze(x: Array, given: Array | None = None, *, axes: Shape = (), **_: Any) -> Array:
    """Return the tensor with new axes. onnx.reference takes them only in ascending order."""
    return np.expand_dims(x, axes if given is None else tuple(given.ravel().tolist()))


def draw_unsqueeze(d: Draft) -> Call:
    x, count = operand(d, "Unsqueeze", range(5)), d.rng.choice([1, 1, 2, 3])
    return call(x, axes=any_axes(d, x.rank + count, count))


def draw_transpose(d: Draft) -> Call:
    x = operand(d, "Transpose")
    return call(x, perm=maybe(d, tuple(d.rng.sample(range(x.rank), x.rank)) or None, 0.85))


def draw_expand(d: Draft) -> Call:
    """Draw a shape that broadcasts with the tensor's: it may be shorter, and have 1 anywhere."""
    x = operand(d, "Expand", range(5))
    x = with_unit_axes(d, x) if coin_flip(d) else x
    shape = tuple(d.rng.randint(1, 4) if n == 1 else d.rng.choice([n, n, 1]) for n in x.shape)
    if x.rank > 1 and coin_flip(d, 0.2):
        return call(x, shape=shape[1:])
    return call(x, shape=small_shape(d, d.rng.choice([0, 0, 1, 2])) + shape)


def draw_tile(d: Draft) -> Call:
    x = operand(d, "Tile", range(1, 5))
    counts = d.rng.choices([0, 1, 2, 3], [0.02, 1, 1, 0.4], k=x.rank)
    return call(x, repeats=tuple(counts))


def image(d: Draft, op: str, multiples: Shape) -> Tensor:
    """Return a value of rank 4 whose extents are multiples of these."""
    x = operand(d, op, [4])
    if not any(n % k for n, k in zip(x.shape, multiples, strict=True)):
        return x
    shape = tuple(n * k for n, k in zip(small_shape(d, 4), multiples, strict=True))
    return d.tensor_of_type(d.dtype(allowed(d, op)), shape)


def draw_depth_to_space(d: Draft) -> Call:
    block = d.rng.choice([1, 2, 2, 3])
    x = image(d, "DepthToSpace", (1, block * block, 1, 1))
    return call(x, blocksize=block, mode=option(d, "DepthToSpace", "mode", "DCR", "CRD", "CRD"))


def draw_space_to_depth(d: Draft) -> Call:
    block = d.rng.choice([1, 2, 2, 3])
    return call(image(d, "SpaceToDepth", (1, 1, block, block)), blocksize=block)


def shape_of(x: Array, *, start: int = 0, end: int | None = None, **_: Any) -> Array:
    """Return some of the tensor's extents. onnx.reference does not clamp a negative `end`."""
    return np.array(x.shape[start:end], "int64")


def draw_shape(d: Draft) -> Call:
    x = operand(d, "Shape")
    places = range(-x.rank - 1, x.rank + 2)
    start, end = (option(d, "Shape", name, *places, chance=0.3) for name in ("start", "end"))
    if not x.shape[start:end] and coin_flip(d, 0.8):
        raise Rejected
    return call(x, start=start, end=end)


OPERATORS = [
    operator("Identity", lambda d: call(operand(d, "Identity")), reach=Reach.ELEMENT),
    operator("Reshape", draw_reshape, frequency=2),
    operator("Flatten", draw_flatten),
    operator("Squeeze", draw_squeeze),
    operator("Unsqueeze", draw_unsqueeze, compute=unsqueeze),
    operator("Transpose", draw_transpose, frequency=2),
    operator("Expand", draw_expand),
    operator("Tile", draw_tile),
    operator("DepthToSpace", draw_depth_to_space, choices={"mode": ("DCR", "CRD")}),
    operator("SpaceToDepth", draw_space_to_depth),
    operator("Shape", draw_shape, reach=Reach.NONE, compute=shape_of, frequency=0.5),
    operator("Size", lambda d: call(operand(d, "Size")), reach=Reach.NONE, frequency=0.5),
]
