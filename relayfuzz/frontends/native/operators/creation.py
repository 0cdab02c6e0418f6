"""Operators that make a tensor from a shape, a range or a few values."""

import math
from collections.abc import Callable, Sequence
from typing import Any, Literal

import numpy as np

from relayfuzz.frontends.native.operators.attributes import (
    INDICES,
    Dtype,
    Finite,
    IndexDtype,
    Int,
    Naturals,
    Positive,
    require_fill,
)
from relayfuzz.frontends.native.operators.gathering import draw_indices, in_range
from relayfuzz.operators.draft import (
    Call,
    Draft,
    Draw,
    axis_of,
    call,
    coin_flip,
    maybe,
    nonempty_tensor,
)
from relayfuzz.operators.record import SAME, Accuracy, Dynamic, Operator, Reach
from relayfuzz.operators.relax import (
    Operand,
    counterpart,
    prim_value,
    relax_call,
)
from relayfuzz.operators.spelling import Code, spell_call, spell_constant
from relayfuzz.program.graph import Attrs
from relayfuzz.program.tensors import DTYPES, FLOATS, NUMBERS, Array, require, require_size

RANGED = ("float32", "float64", *INDICES)


def creation(name: str, meaning: Callable[..., Any], draw: Draw, **more: Any) -> Operator:
    more.setdefault("frequency", 0.3)
    return Operator(
        name=name, meaning=meaning, draw=draw, accuracy=Accuracy.EXACT, reach=Reach.WHOLE, **more
    )


def full(value: Array, *, shape: Naturals = ()) -> Array:
    require(not value.ndim, "the value must be a scalar")
    require_size(shape)
    return np.full(shape, value)


def draw_full(d: Draft) -> Call:
    x = d.tensor(DTYPES)
    return call(d.tensor_of_type(x.dtype, ()), shape=x.shape)


def draw_full_like(d: Draft) -> Call:
    x = d.tensor(DTYPES)
    return call(x, d.tensor_of_type(x.dtype, ()))


def constant_fill(name: str, value: int) -> Operator:
    def meaning(*, shape: Naturals, dtype: Dtype) -> Array:
        return full(np.asarray(value, dtype), shape=shape)

    def draw(d: Draft) -> Call:
        x = d.tensor(DTYPES)  # Of a type that the program has a use for.
        return call(shape=x.shape, dtype=x.dtype)

    return creation(name, meaning, draw, argument_dtypes=(), relax=counterpart(name, "shape dtype"))


def arange(*, start: Finite, stop: Finite, step: Finite = 1, dtype: Dtype = "float32") -> Array:
    require(dtype in RANGED, f"it does not make {dtype}")
    for name, value in {"start": start, "stop": stop, "step": step}.items():
        require_fill(name, value, np.zeros((), dtype))
        # With others, rounding could decide the length.
        require(value * 16 % 1 == 0 and abs(value) < 2**18, f"{name} must be modest sixteenths")
    count = math.ceil((stop - start) / step)
    require(count > 0, "the range is empty")
    require_size([count])
    return (start + step * np.arange(count)).astype(dtype)


def draw_arange(d: Draft) -> Call:
    dtype = d.dtype(RANGED)
    unit = 1 if dtype in INDICES else d.rng.choice([1.0, 0.25])
    start, step = d.rng.randint(-5, 5), d.rng.choice([1, 1, 2, 3, -1, -2])
    stop = start + d.rng.randint(1, 17) * (1 if step > 0 else -1)
    return call(start=start * unit, stop=stop * unit, step=step * unit, dtype=dtype)


def spell_arange(args: Sequence[str], attrs: Attrs) -> str:
    dtype = attrs.get("dtype", "float32")
    bounds = {name: spell_constant(attrs.get(name, 1), dtype) for name in ("start", "stop", "step")}
    return spell_call("relay.arange", [], {**bounds, "dtype": dtype})


def relax_arange(*, start: float, stop: float, step: float, dtype: str) -> Code:
    bounds = map(float if dtype in FLOATS else int, (start, stop, step))
    return relax_call("arange", *bounds, dtype=dtype)


def one_hot(
    indices: Array, on: Array, off: Array, *, depth: Positive, axis: Int, dtype: Dtype
) -> Array:
    require(on.ndim == off.ndim == 0, "on_value and off_value must be scalars")
    widened = on.dtype == "float64" and dtype in FLOATS
    require(on.dtype == dtype or widened, "dtype must be that of on_value")
    require(-1 <= axis <= indices.ndim, f"axis must lie between -1 and {indices.ndim}")
    require_size([*indices.shape, depth])
    hot = np.where(indices[..., None] == np.arange(depth), on, off)
    return np.moveaxis(hot, -1, axis)


def draw_one_hot(d: Draft) -> Call:
    depth, dtype = d.rng.randint(1, 6), d.dtype(NUMBERS)
    indices = nonempty_tensor(d, INDICES, range(1, 4), (0, depth - 1))
    axis = max(axis_of(d, indices.rank + 1), -1)
    on, off = d.tensor_of_type(dtype, ()), d.tensor_of_type(dtype, ())
    return call(indices, on, off, depth=depth, axis=axis, dtype=dtype)


def relax_one_hot(
    indices: Operand, on: Operand, off: Operand, *, depth: int, axis: int, dtype: str
) -> Code:
    """Select the two values with `where`, as Relax takes numbers where Relay takes tensors."""
    one, zero = prim_value(1, "int64"), prim_value(0, "int64")
    is_hot = relax_call("astype", relax_call("one_hot", indices, one, zero, depth, axis), "bool")
    return relax_call("where", is_hot, on, off)


def meshgrid(*xs: Array, indexing: Literal["ij", "xy"] = "ij") -> tuple[Array, ...]:
    require(len(xs) > 1 and all(x.ndim <= 1 for x in xs), "it takes several scalars or vectors")
    require_size([x.size for x in xs])
    return tuple(np.meshgrid(*xs, indexing=indexing, copy=False))


def draw_meshgrid(d: Draft) -> Call:
    x = nonempty_tensor(d, DTYPES, [1])
    others = [
        d.tensor_of_type(x.dtype, d.shape(coin_flip(d, 0.9))) for _ in range(d.rng.randint(1, 2))
    ]
    return call(x, *others, indexing=maybe(d, "xy"))


def unravel_index(indices: Array, shape: Array) -> Array:
    require(indices.ndim <= 1 and shape.ndim == 1, "it takes a scalar or a vector, and a vector")
    require_size([*[1] * shape.size, indices.size])
    digits = []
    for extent in np.maximum(shape, 1)[::-1]:
        indices, digit = np.divmod(indices, extent)
        digits.append(digit)
    return np.stack(digits[::-1])


def within_shape(indices: Array, shape: Array) -> bool:
    return bool((shape > 0).all()) and in_range(indices, math.prod(shape.tolist()))


def draw_unravel_index(d: Draft) -> Call:
    shape = [d.rng.randint(1, 6) for _ in range(d.rng.randint(1, 4))]
    indices = draw_indices(d, math.prod(shape), d.shape(coin_flip(d, 0.8)))
    return call(indices, d.constant(shape, indices.dtype))


def size_query(name: str, measure: Callable[[Array], Any]) -> Operator:
    def meaning(x: Array, *, dtype: IndexDtype = "int32") -> Array:
        return np.array(measure(x), dtype)

    return creation(
        name, meaning, lambda d: call(nonempty_tensor(d, DTYPES), dtype=maybe(d, "int64"))
    )


OPERATORS = [
    creation(
        "full", full, draw_full, relax=lambda value, *, shape: relax_call("full", shape, value)
    ),
    creation(
        "full_like",
        lambda x, v: full(v, shape=x.shape),
        draw_full_like,
        argument_dtypes=(SAME, SAME),
        relax=counterpart("full_like"),
        takes_dynamic=Dynamic.INPUT_AXES,
    ),
    constant_fill("zeros", 0),
    constant_fill("ones", 1),
    creation(
        "arange",
        arange,
        draw_arange,
        dtypes=RANGED,
        argument_dtypes=(),
        spell=spell_arange,
        relax=relax_arange,
    ),
    creation(
        "one_hot",
        one_hot,
        draw_one_hot,
        dtypes=NUMBERS,
        argument_dtypes=(INDICES, SAME, SAME),
        dtype_attribute="dtype",
        stable=lambda indices, *values, depth, **attrs: in_range(indices, depth),
        relax=relax_one_hot,
        takes_dynamic=Dynamic.INPUT_AXES,
    ),
    creation(
        "meshgrid",
        meshgrid,
        draw_meshgrid,
        takes_list=True,
        relax=lambda *xs, indexing: relax_call("meshgrid", xs, indexing=indexing),
    ),
    creation(
        "unravel_index",
        unravel_index,
        draw_unravel_index,
        dtypes=INDICES,
        argument_dtypes=(SAME, SAME),
        defined=within_shape,
    ),
    size_query("shape_of", np.shape),
    size_query("ndarray_size", np.size),
]
