"""Functions of each element of one tensor."""

from typing import Any

import numpy as np
from scipy import special

from relayfuzz.frontends.onnx.operators.operands import POSITIVE, allowed, among, option
from relayfuzz.frontends.onnx.records import operator
from relayfuzz.operators.draft import MODEST, UNIT, Bounds, Call, Draft, call, coin_flip
from relayfuzz.operators.numerics import abs_defined
from relayfuzz.operators.record import Accuracy, Operator, Reach
from relayfuzz.program.tensors import DTYPES, FLOATS, Array, Dtypes, is_float


def unary(
    name: str,
    accuracy: Accuracy = Accuracy.EXACT,
    within: Bounds | None = None,
    dtypes: Dtypes = DTYPES,
    **more: Any,
) -> Operator:
    """Return the record of a function whose argument is drawn `within` these bounds."""

    def draw(d: Draft) -> Call:
        return call(d.tensor(among(allowed(d, name), dtypes), within=within))

    more.setdefault("frequency", 0.5)
    return operator(name, draw, accuracy, Reach.ELEMENT, **more)


def transcendental(name: str, within: Bounds | None = None, **more: Any) -> Operator:
    more.setdefault("frequency", 0.25)
    return unary(name, Accuracy.APPROXIMATE, within, FLOATS, **more)


def of_floats(x: Array, *inputs: Array | None, **attrs: Any) -> Any:
    """Return whether the data is a float. ONNX does not say how an integer result is rounded."""
    return np.asarray(is_float(x))


def draw_is_inf(d: Draft) -> Call:
    x = d.tensor(allowed(d, "IsInf"))
    if coin_flip(d):
        x = d.constant(d.rng.choices([np.inf, -np.inf, 1.5], k=d.rng.randint(2, 6)), x.dtype)
    signs = {key: option(d, "IsInf", key, 0, 1) for key in ("detect_negative", "detect_positive")}
    return call(x, **signs)


OPERATORS = [
    unary("Abs", defined=lambda x, **_: abs_defined(x)),
    unary("Neg", Accuracy.ARITHMETIC, stand_in=1),
    unary("Sign", Accuracy.JUMP),
    unary("Floor", Accuracy.JUMP),
    unary("Ceil", Accuracy.JUMP),
    unary("Round", Accuracy.JUMP),
    unary("Not"),
    unary("BitwiseNot"),
    unary("IsNaN", frequency=0.2),
    operator("IsInf", draw_is_inf, reach=Reach.ELEMENT, frequency=0.3),
    unary("Reciprocal", Accuracy.ROUNDED, POSITIVE),
    unary("Sqrt", Accuracy.ROUNDED, POSITIVE),
    transcendental("Exp", MODEST, frequency=0.5),
    transcendental("Log", POSITIVE),
    transcendental("Sin"),
    transcendental("Cos"),
    transcendental("Tan", MODEST),
    transcendental("Asin", UNIT),
    transcendental("Acos", UNIT),
    transcendental("Atan"),
    transcendental("Sinh", MODEST),
    transcendental("Cosh", MODEST),
    transcendental("Tanh", frequency=0.5),
    transcendental("Asinh"),
    transcendental("Acosh", (1.125, 16.0)),
    transcendental("Atanh", UNIT),
    # onnx.reference computes these two one element at a time.
    transcendental("Erf", compute=lambda x, **_: special.erf(x), stable=of_floats),
    transcendental("Sigmoid", compute=lambda x, **_: special.expit(x), frequency=0.5),
]
