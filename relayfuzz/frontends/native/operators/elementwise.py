"""Operators that work on each element alone, with broadcasting."""

from collections.abc import Callable
from typing import Any

import numpy as np

from relayfuzz.frontends.native.operators.attributes import Finite
from relayfuzz.operators.draft import Bounds, Call, Draft, call, coin_flip, maybe
from relayfuzz.operators.numerics import abs_defined, remainder_magnitude, shift_defined
from relayfuzz.operators.record import SAME, Accuracy, Dynamic, Operator, Reach
from relayfuzz.operators.relax import (
    Operand,
    counterpart,
    refuse_if,
    relax_call,
)
from relayfuzz.operators.spelling import Code
from relayfuzz.program.tensors import (
    BOOL,
    DTYPES,
    FLOATS,
    INTEGERS,
    NUMBERS,
    SIGNED,
    Array,
    Dtypes,
    extremes,
    is_float,
    require,
)

POSITIVE = (0.125, 100.0)


def elementwise(
    name: str,
    dtypes: Dtypes,
    meaning: Callable[..., Any],
    accuracy: Accuracy = Accuracy.EXACT,
    within: Bounds | None = None,
    **more: Any,
) -> Operator:
    """Return the record of an elementwise operator, by default of one argument.

    The generator keeps the argument `within` these bounds. Unless `relax` is given, Relax has the
    operator under the same name.
    """
    more.setdefault("relax", counterpart(name))
    more.setdefault("draw", lambda d: call(d.tensor(dtypes, within=within)))
    return Operator(
        name=name, dtypes=dtypes, meaning=meaning, accuracy=accuracy, reach=Reach.ELEMENT, **more
    )


def draw_pair(d: Draft, dtypes: Dtypes) -> Call:
    x = d.tensor(dtypes)
    y = d.partner(x)
    return call(x, y) if coin_flip(d, 0.7) else call(y, x)


def binary(
    name: str,
    dtypes: Dtypes,
    meaning: Callable[..., Any],
    accuracy: Accuracy = Accuracy.EXACT,
    **more: Any,
) -> Operator:
    more.setdefault("draw", lambda d: draw_pair(d, dtypes))
    return elementwise(name, dtypes, meaning, accuracy, argument_dtypes=(SAME, SAME), **more)


def division(name: str, meaning: Callable[..., Any], **more: Any) -> Operator:
    def draw(d: Draft) -> Call:
        x = d.tensor(NUMBERS)
        return call(x, d.partner(x, within=(1, 20) if coin_flip(d, 0.7) else (-20, -1)))

    def defined(x: Array, y: Array) -> bool:
        # One bad element traps, and takes the whole result with it.
        traps = (y == 0) | ((x == extremes(x.dtype.name)[0]) & (y == -1))
        return is_float(x) or not traps.any()

    return binary(name, NUMBERS, meaning, Accuracy.ROUNDED, draw=draw, defined=defined, **more)


def shift(name: str, meaning: Callable[..., Any], **more: Any) -> Operator:
    def draw(d: Draft) -> Call:
        x = d.tensor(INTEGERS)
        return call(x, d.partner(x, within=(0, 8 * np.dtype(x.dtype).itemsize - 1)))

    return binary(
        name, INTEGERS, meaning, draw=draw, defined=shift_defined, leaves_domain=True, **more
    )


def divide(x: Array, y: Array) -> Any:
    return x / y if is_float(x) else (x - np.fmod(x, y)) // y


def trunc_divide(x: Array, y: Array) -> Any:
    return np.trunc(x / y) if is_float(x) else divide(x, y)


def relax_trunc_divide(x: Operand, y: Operand) -> Code:
    quotient = relax_call("divide", x, y)
    return relax_call("trunc", quotient) if x.dtype in FLOATS else quotient


def clip(x: Array, *, a_min: Finite, a_max: Finite) -> Array:
    lowest, highest = extremes(x.dtype.name)
    require(a_min <= a_max, "a_min is above a_max")
    require(lowest <= a_min and a_max <= highest, f"the bounds do not fit {x.dtype}")
    require(is_float(x) or a_min % 1 == a_max % 1 == 0, "the bounds of integers must be whole")
    return np.clip(x, x.dtype.type(a_min), x.dtype.type(a_max))


def draw_clip(d: Draft) -> Call:
    x = d.tensor(NUMBERS)
    low = max(d.rng.choice([-128, -3, -1, 0, 0, 2]), extremes(x.dtype)[0])
    high = min(low + d.rng.choice([1, 4, 6, 255]), extremes(x.dtype)[1])
    return call(x, a_min=float(low), a_max=float(high))


def relax_clip(x: Operand, *, a_min: float, a_max: float) -> Code:
    refuse_if(x.dtype not in FLOATS and a_max >= 2**63, "a bound past int64")
    return relax_call("clip", x, *map(float if x.dtype in FLOATS else int, (a_min, a_max)))


def leaky_relu(x: Array, *, alpha: Finite = 0.01) -> Array:
    return np.where(x > 0, x, x * alpha)


def draw_leaky_relu(d: Draft) -> Call:
    return call(d.tensor(FLOATS), alpha=maybe(d, d.rng.choice([0.0, 0.2, 1.5, -0.5]), 0.8))


def draw_power(d: Draft) -> Call:
    if coin_flip(d):
        x = d.tensor(FLOATS, within=POSITIVE)
        return call(x, d.partner(x, within=(-3, 3)))
    x = d.tensor(FLOATS)
    return call(x, d.constant(d.rng.choice([0, 1, 2, 3, -1, -2, 0.5]), x.dtype))


def draw_where(d: Draft) -> Call:
    x = d.tensor(DTYPES)
    if x.dtype != "bool" and coin_flip(d):
        condition = d.apply(d.rng.choice(["less", "greater_equal"]), x, d.partner(x))
    else:
        condition = d.partner(x, "bool")
    return call(condition, x, d.partner(x))


OPERATORS = [
    binary(
        "add",
        NUMBERS,
        np.add,
        Accuracy.ARITHMETIC,
        takes_dynamic=Dynamic.ALL,
        stand_in=0,
        frequency=4,
    ),
    binary(
        "subtract",
        NUMBERS,
        np.subtract,
        Accuracy.ARITHMETIC,
        takes_dynamic=Dynamic.ALL,
        frequency=2,
    ),
    binary(
        "multiply",
        NUMBERS,
        np.multiply,
        Accuracy.ARITHMETIC,
        takes_dynamic=Dynamic.ALL,
        frequency=3,
    ),
    binary("maximum", NUMBERS, np.maximum, takes_dynamic=Dynamic.ALL),
    binary("minimum", NUMBERS, np.minimum, takes_dynamic=Dynamic.ALL),
    binary(
        "power",
        FLOATS,
        np.power,
        Accuracy.APPROXIMATE,
        draw=draw_power,
        takes_dynamic=Dynamic.INPUT_AXES,
    ),
    division("divide", divide, takes_dynamic=Dynamic.ALL),
    division(
        "trunc_divide", trunc_divide, relax=relax_trunc_divide, takes_dynamic=Dynamic.INPUT_AXES
    ),
    division("floor_divide", np.floor_divide, takes_dynamic=Dynamic.INPUT_AXES),
    division("mod", np.fmod, magnitude=remainder_magnitude, takes_dynamic=Dynamic.INPUT_AXES),
    division(
        "trunc_mod",
        np.fmod,
        magnitude=remainder_magnitude,
        relax=counterpart("mod"),
        takes_dynamic=Dynamic.INPUT_AXES,
    ),
    division("floor_mod", np.mod, magnitude=remainder_magnitude, takes_dynamic=Dynamic.INPUT_AXES),
    shift("left_shift", np.left_shift, takes_dynamic=Dynamic.INPUT_AXES),
    shift("right_shift", np.right_shift, takes_dynamic=Dynamic.INPUT_AXES),
    binary("bitwise_and", INTEGERS + BOOL, np.bitwise_and, takes_dynamic=Dynamic.ALL),
    binary("bitwise_or", INTEGERS + BOOL, np.bitwise_or, takes_dynamic=Dynamic.ALL),
    binary("bitwise_xor", INTEGERS + BOOL, np.bitwise_xor, takes_dynamic=Dynamic.ALL),
    elementwise("bitwise_not", INTEGERS + BOOL, np.invert, takes_dynamic=Dynamic.INPUT_AXES),
    binary("equal", DTYPES, np.equal, takes_dynamic=Dynamic.ALL),
    binary("not_equal", DTYPES, np.not_equal, takes_dynamic=Dynamic.ALL),
    binary("less", NUMBERS, np.less, takes_dynamic=Dynamic.ALL),
    binary("less_equal", NUMBERS, np.less_equal, takes_dynamic=Dynamic.ALL),
    binary("greater", NUMBERS, np.greater, takes_dynamic=Dynamic.ALL),
    binary("greater_equal", NUMBERS, np.greater_equal, takes_dynamic=Dynamic.ALL),
    binary("logical_and", BOOL, np.logical_and, takes_dynamic=Dynamic.ALL),
    binary("logical_or", BOOL, np.logical_or, takes_dynamic=Dynamic.ALL),
    binary("logical_xor", BOOL, np.logical_xor, takes_dynamic=Dynamic.INPUT_AXES),
    elementwise("logical_not", BOOL, np.logical_not, takes_dynamic=Dynamic.ALL, stand_in=2),
    elementwise("isnan", FLOATS, np.isnan, frequency=0.2),
    elementwise("isinf", FLOATS, np.isinf, frequency=0.2),
    elementwise("isfinite", FLOATS, np.isfinite, frequency=0.2),
    elementwise(
        "negative",
        SIGNED + FLOATS,
        np.negative,
        Accuracy.ARITHMETIC,
        takes_dynamic=Dynamic.ALL,
        stand_in=1,
    ),
    elementwise("abs", NUMBERS, np.abs, defined=abs_defined),
    elementwise("sign", SIGNED + FLOATS, np.sign, Accuracy.JUMP),
    elementwise(
        "copy", DTYPES, lambda x: x, relax=lambda x: x, takes_dynamic=Dynamic.ALL, frequency=0.3
    ),
    elementwise("annotation.stop_fusion", DTYPES, lambda x: x, relax=None, frequency=0.5),
    elementwise("annotation.checkpoint", DTYPES, lambda x: x, relax=None, frequency=0.1),
    elementwise(
        "zeros_like", DTYPES, lambda x: np.zeros_like(x), takes_dynamic=Dynamic.ALL, frequency=0.3
    ),
    elementwise(
        "ones_like", DTYPES, lambda x: np.ones_like(x), takes_dynamic=Dynamic.ALL, frequency=0.3
    ),
    elementwise("clip", NUMBERS, clip, draw=draw_clip, relax=relax_clip, takes_dynamic=Dynamic.ALL),
    elementwise("nn.relu", NUMBERS, lambda x: np.maximum(x, 0), takes_dynamic=Dynamic.ALL),
    elementwise(
        "nn.leaky_relu",
        FLOATS,
        leaky_relu,
        Accuracy.ROUNDED,
        draw=draw_leaky_relu,
        relax=counterpart("nn.leakyrelu", "alpha"),
        takes_dynamic=Dynamic.ALL,
    ),
    elementwise(
        "where",
        DTYPES,
        lambda c, x, y: np.where(c, x, y),
        argument_dtypes=(BOOL, SAME, SAME),
        draw=draw_where,
        takes_dynamic=Dynamic.ALL,
    ),
]
