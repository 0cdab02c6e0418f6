"""Operators that make a tensor from a few numbers."""

import math
from typing import Any

import numpy as np

from relayfuzz.frontends.onnx.operators.operands import allowed, has_attribute, operand, option
from relayfuzz.frontends.onnx.operators.tensors.places import (
    any_axis,
    counts_back,
    setting,
    unless_default,
)
from relayfuzz.frontends.onnx.record import OnnxOperator
from relayfuzz.frontends.onnx.records import operator
from relayfuzz.operators.axes import checked_axis
from relayfuzz.operators.draft import Call, Draft, call, coin_flip, maybe
from relayfuzz.operators.record import Accuracy, Reach
from relayfuzz.program.tensors import (
    BOOL,
    FLOATS,
    NUMPY_DTYPES,
    Array,
    is_float,
    require,
    require_size,
)


def draw_constant(d: Draft) -> Call:
    if not has_attribute(d, "Constant", "value_int") or coin_flip(d, 0.6):
        return call(d.weights(d.dtype(NUMPY_DTYPES), d.shape(d.rng.randint(0, 3))))
    kind = d.rng.choice(["int", "float"])
    scale = 1 if kind == "int" else 0.25
    numbers = tuple(scale * d.rng.randint(-9, 9) for _ in range(d.rng.randint(1, 4)))
    key, value = (f"value_{kind}", numbers[0]) if coin_flip(d) else (f"value_{kind}s", numbers)
    return call(**{key: value})


def draw_constant_of_shape(d: Draft) -> Call:
    shape = d.shape(d.rng.choice([0, 1, 1, 2, 2, 3]))
    if coin_flip(d, 0.2):
        return call(input=shape)
    return call(d.weights(d.dtype(NUMPY_DTYPES), (1,)), input=shape)


def count_up(start: Array, limit: Array, delta: Array, **_: Any) -> Array:
    """Return the range. Its length is found in float64, whatever the dtype."""
    require(delta.item() != 0, "`delta` must not be 0")
    count = max(math.ceil((limit.item() - start.item()) / delta.item()), 0)
    require_size((count,))
    return np.asarray(start + np.arange(count) * delta)


def adds_exactly(start: Array, limit: Array, delta: Array, **_: Any) -> bool:
    """Return whether no sum rounds, so that adding `delta` over and over gives its multiples."""
    eighths = np.array([start, limit, delta], "float64") * 8
    return not is_float(start) or bool(((eighths % 1 == 0) & (np.abs(eighths) < 2**22)).all())


def draw_range(d: Draft) -> Call:
    dtype = d.dtype(allowed(d, "Range"))
    unit = 0.25 if dtype in FLOATS else 1
    start, delta = d.rng.choice([0, 0, 1, -3, 7]), d.rng.choice([1, 1, 2, 3, 4, -1, -3])
    span = d.rng.randint(-2 if coin_flip(d, 0.1) else 1, 12) * (1 if delta > 0 else -1)
    rest: dict[str, Any] = {"limit": unit * (start + span), "delta": unit * delta}
    if dtype in ("float32", "int64"):
        return call(start=unit * start, **rest)
    return call(setting(d, np.array(unit * start, dtype)), **rest)  # It gives the rest its dtype.


def draw_eye_like(d: Draft) -> Call:
    x = operand(d, "EyeLike", [2])
    k = maybe(d, d.rng.randint(-x.shape[0], x.shape[1]) // d.rng.randint(1, 2))
    return call(x, k=k, dtype=maybe(d, d.rng.choice([x.dtype, d.dtype(NUMPY_DTYPES)])))


def one_hot(indices: Array, depth: Array, values: Array, *, axis: int, opset: int, **_: Any) -> Any:
    """Return the encoding. An index out of range marks nothing, where onnx.reference wraps it."""
    count, places = int(depth.item()), indices.astype("int64")[..., None]
    require(count > 0 and values.shape == (2,), "it needs a positive depth, and two values")
    require_size((*indices.shape, count))
    classes = np.arange(count)
    is_on = (places == classes) | ((places == classes - count) & (opset >= 11))
    return np.moveaxis(values[is_on.astype("int64")], -1, checked_axis(axis, indices.ndim + 1))


def one_hot_defined(indices: Array, *_: Any, opset: int, **attrs: Any) -> bool:
    """Return whether each index is a whole number, and is negative only if the opset allows."""
    x = indices.astype("float64")
    return bool(((x % 1 == 0) & (x < 2**31) & (x >= -(2**31) * (opset >= 11))).all())


def draw_one_hot(d: Draft) -> Call:
    depth, beyond = d.rng.randint(1, 5), 2 * coin_flip(d, 0.3)
    within = (-(depth + beyond) * (counts_back(d) and coin_flip(d)), depth - 1 + beyond)
    dtypes = allowed(d, "OneHot") if coin_flip(d, 0.2) else ("int64", "int64", "int32")
    indices = d.tensor(dtypes, range(1, 4), within)
    if indices.dtype in FLOATS:
        indices = d.apply("Floor", indices)
    axis = unless_default(d, any_axis(d, indices.rank + 1) if coin_flip(d) else -1, -1)
    given = d.rng.choice([depth, depth, depth, (depth,), float(depth)])
    if coin_flip(d, 0.6):
        values = d.rng.choice([(0, 1), (0.0, 1.0), (-2, 5), (0.25, -1.5)])
        return call(indices, depth=given, values=values, axis=axis)
    dtype = d.dtype(NUMPY_DTYPES)
    pair = setting(d, np.array((0, 1) if dtype in BOOL else (2, 5), dtype))
    return call(indices, pair, depth=given, axis=axis)


def window(name: str) -> OnnxOperator:
    """Return the record of a window function, whose body computes in float32."""

    def draw(d: Draft) -> Call:
        dtype = maybe(d, d.rng.choice(["float32", "float64"]))
        periodic = option(d, name, "periodic", 0, 1)
        return call(size=d.rng.randint(2, 12), periodic=periodic, output_datatype=dtype)

    return operator(name, draw, Accuracy.APPROXIMATE, Reach.WHOLE, precision="float32")


OPERATORS = [
    operator("Constant", draw_constant, reach=Reach.WHOLE, frequency=0.5),
    operator("ConstantOfShape", draw_constant_of_shape, reach=Reach.WHOLE),
    operator(
        "Range", draw_range, Accuracy.JUMP, Reach.WHOLE, compute=count_up, stable=adds_exactly
    ),
    operator("EyeLike", draw_eye_like, reach=Reach.NONE),
    operator("OneHot", draw_one_hot, reach=Reach.WHOLE, compute=one_hot, defined=one_hot_defined),
    *map(window, ("HannWindow", "HammingWindow", "BlackmanWindow")),
]
