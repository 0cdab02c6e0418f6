"""Functions of the elements of several tensors, which broadcast together."""

from functools import reduce
from typing import Any

import numpy as np

from relayfuzz.frontends.onnx.operators.operands import POSITIVE, allowed, operand, opset_of
from relayfuzz.frontends.onnx.records import operator
from relayfuzz.operators.draft import Call, Draft, Tensor, call, coin_flip, maybe
from relayfuzz.operators.numerics import remainder_magnitude, shift_defined
from relayfuzz.operators.record import Accuracy, Operator, Reach
from relayfuzz.program.tensors import (
    FLOATS,
    UNSIGNED,
    Array,
    bit_width,
    extremes,
    float_limits,
    is_float,
)


def binary(name: str, accuracy: Accuracy = Accuracy.EXACT, **more: Any) -> Operator:
    def draw(d: Draft) -> Call:
        operands = [x := operand(d, name), d.partner(x)]
        return call(*operands[:: -1 if coin_flip(d, 0.25) else 1])

    more.setdefault("frequency", 0.4)
    return operator(name, draw, accuracy, Reach.ELEMENT, **more)


def variadic(name: str, accuracy: Accuracy = Accuracy.EXACT, **more: Any) -> Operator:
    def draw(d: Draft) -> Call:
        x = operand(d, name)
        return call(x, *(d.partner(x) for _ in range(d.rng.choice([0, 1, 1, 1, 2, 3]))))

    return operator(name, draw, accuracy, Reach.ELEMENT, frequency=0.6, **more)


def sum_magnitude(*terms: Array, **_: Any) -> Any:
    """Return the size that a partial sum may reach."""
    return reduce(np.add, map(np.abs, terms))


def divisor_for(d: Draft, x: Tensor) -> Tensor:
    return d.partner(x, within=(1, 20) if x.dtype in UNSIGNED or coin_flip(d, 0.7) else (-20, -1))


def division_defined(x: Array, y: Array, **_: Any) -> Any:
    """Return where an integer is divided neither by zero, nor so that the quotient overflows."""
    return is_float(x) or (y != 0) & ((x != extremes(x.dtype.name)[0]) | (y.astype("int64") != -1))


def draw_mod(d: Draft) -> Call:
    x = operand(d, "Mod")
    return call(x, divisor_for(d, x), fmod=1 if x.dtype in FLOATS else maybe(d, 1))


def clear_of_whole(x: Array, y: Array, **_: Any) -> Any:
    """Return where rounding cannot carry the quotient across a whole number."""
    if not is_float(x):
        return np.True_
    quotient, eps = x.astype("float64") / y, max(float(float_limits(x.dtype).eps), 2**-23)
    return np.abs(quotient - np.rint(quotient)) >= 4 * eps * np.abs(quotient)


def draw_pow(d: Draft) -> Call:
    is_whole = coin_flip(d)
    x = operand(d, "Pow", within=None if is_whole else POSITIVE)
    is_mixed = opset_of(d) >= 12 and coin_flip(d, 0.2)
    dtype = d.dtype(allowed(d, "Pow", 1)) if is_mixed else x.dtype
    if is_whole or x.dtype not in FLOATS:
        return call(x, d.constant(d.rng.choice([0, 1, 2, 2, 3]), dtype))
    return call(x, d.partner(x, dtype, (0 if dtype in UNSIGNED else -3, 3)))


def power(x: Array, y: Array, **_: Any) -> Array:
    """Return the power. A negative base's is not lost to a rounding error in a whole exponent."""
    whole = np.round(y)
    return np.asarray(x ** np.where((x < 0) & (np.abs(y - whole) < np.abs(whole) / 256), whole, y))


def power_defined(x: Array, y: Array, **_: Any) -> Any:
    """Return where the base is a float, or its power is a whole number that fits its dtype."""
    if is_float(x):
        return True
    return (y >= 0) & (y % 1 == 0) & (np.abs(x.astype("float64")) ** y < 2.0 ** (bit_width(x) - 1))


def draw_bit_shift(d: Draft) -> Call:
    x = operand(d, "BitShift")
    return call(x, d.partner(x, within=(0, 7)), direction=d.rng.choice(["LEFT", "RIGHT"]))


def draw_where(d: Draft) -> Call:
    x = d.tensor(allowed(d, "Where", 1))
    if x.dtype in allowed(d, "Less") and coin_flip(d):
        return call(d.apply(d.rng.choice(["Less", "Greater"]), x, d.partner(x)), x, d.partner(x))
    return call(d.partner(x, "bool"), x, d.partner(x))


OPERATORS = [
    binary("Add", Accuracy.ARITHMETIC, stand_in=0, frequency=3),
    binary("Sub", Accuracy.ARITHMETIC, frequency=1.5),
    binary("Mul", Accuracy.ARITHMETIC, frequency=2.5),
    operator(
        "Div",
        lambda d: call(x := operand(d, "Div"), divisor_for(d, x)),
        Accuracy.ROUNDED,
        Reach.ELEMENT,
        defined=division_defined,
    ),
    operator(
        "Mod",
        draw_mod,
        Accuracy.ROUNDED,
        Reach.ELEMENT,
        defined=division_defined,
        stable=clear_of_whole,
        magnitude=remainder_magnitude,
        documented={"floats need `fmod`": lambda x, y, *, fmod, **_: fmod or not is_float(x)},
        frequency=0.6,
    ),
    operator(
        "Pow", draw_pow, Accuracy.APPROXIMATE, Reach.ELEMENT, compute=power, defined=power_defined
    ),
    *map(binary, ["Equal", "Less", "Greater", "LessOrEqual", "GreaterOrEqual"]),
    *map(binary, ["And", "Or", "Xor", "BitwiseAnd", "BitwiseOr", "BitwiseXor"]),
    operator(
        "BitShift",
        draw_bit_shift,
        reach=Reach.ELEMENT,
        choices={"direction": ("LEFT", "RIGHT")},
        defined=lambda x, amount, **_: shift_defined(x, amount),
        frequency=0.4,
    ),
    variadic("Max"),
    variadic("Min"),
    variadic("Sum", Accuracy.ARITHMETIC, magnitude=sum_magnitude),
    variadic(
        "Mean",
        Accuracy.ROUNDED,
        compute=lambda *terms, **_: sum(terms) / len(terms),  # onnx.reference does not broadcast.
        magnitude=sum_magnitude,
    ),
    operator("Where", draw_where, reach=Reach.ELEMENT),
]
