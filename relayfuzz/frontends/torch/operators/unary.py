"""Functions of each element of one tensor."""

from typing import Any

from relayfuzz.frontends.torch.operators.eager import eager
from relayfuzz.frontends.torch.operators.operands import (
    ANY,
    INTEGERS,
    NUMBERS,
    POSITIVE,
    draw_scalar,
    operand,
    rarely,
)
from relayfuzz.operators.draft import MODEST, UNIT, Bounds, Call, Draft, call, coin_flip, maybe
from relayfuzz.operators.numerics import abs_defined
from relayfuzz.operators.record import Accuracy, Operator, Reach
from relayfuzz.program.tensors import BOOL, FLOATS, Dtypes


def unary(
    name: str,
    dtypes: Dtypes,
    accuracy: Accuracy = Accuracy.EXACT,
    within: Bounds | None = None,
    keywords: str = "",
    **more: Any,
) -> Operator:
    """Return the record of a unary function, whose argument is drawn `within` these bounds."""
    draw = more.pop("draw", lambda d: call(operand(d, dtypes, within=within)))
    return eager(name, keywords, draw, accuracy, Reach.ELEMENT, **more)


def transcendental(name: str, within: Bounds | None = None, family: str = "unary") -> Operator:
    return unary(name, NUMBERS, Accuracy.APPROXIMATE, within, family=family, frequency=0.3)


def draw_round(d: Draft) -> Call:
    return call(x := operand(d, NUMBERS), decimals=rarely(d, 1, -1) if x.dtype in FLOATS else None)


def draw_clamp(d: Draft) -> Call:
    x = operand(d, NUMBERS)
    if coin_flip(d, 0.1):
        return call(x, *(d.partner(x) for _ in range(d.rng.randint(1, 2))))
    low, high = sorted([draw_scalar(d, x), draw_scalar(d, x)], reverse=coin_flip(d, 0.1))
    bounds: dict[str, Any] = d.rng.choice([{}, {}, {"min": None}, {"max": None}])
    return call(x, **{"min": low, "max": high, **bounds})


def clamp(name: str, keyword: str) -> Operator:
    def draw(d: Draft) -> Call:
        x = operand(d, NUMBERS)
        return call(x, **{keyword: maybe(d, draw_scalar(d, x), 0.8) or 0})

    return unary(name, NUMBERS, keywords=keyword, draw=draw, family="clamp", frequency=0.5)


OPERATORS = [
    unary("torch.abs", NUMBERS, defined=abs_defined, family="unary"),
    unary("torch.neg", NUMBERS, Accuracy.ARITHMETIC, stand_in=1, family="unary"),
    unary("torch.square", NUMBERS, Accuracy.ARITHMETIC),
    unary("torch.sign", ANY, Accuracy.JUMP, family="unary", frequency=0.5),
    unary("torch.floor", NUMBERS, Accuracy.JUMP, family="unary", frequency=0.5),
    unary("torch.ceil", NUMBERS, Accuracy.JUMP, family="unary", frequency=0.5),
    unary("torch.trunc", NUMBERS, Accuracy.JUMP, family="unary", frequency=0.5),
    unary(
        "torch.round", NUMBERS, Accuracy.JUMP, keywords="decimals", draw=draw_round, frequency=0.5
    ),
    unary("torch.isnan", ANY, family="unary", frequency=0.2),
    unary("torch.isinf", ANY, family="unary", frequency=0.2),
    unary("torch.isfinite", ANY, family="unary", frequency=0.2),
    unary("torch.logical_not", ANY, frequency=0.5),
    unary("torch.bitwise_not", INTEGERS + BOOL, frequency=0.5),
    unary("torch.clamp", NUMBERS, keywords="min max", tensors=3, draw=draw_clamp, family="clamp"),
    clamp("torch.clamp_min", "min"),
    clamp("torch.clamp_max", "max"),
    unary("torch.reciprocal", NUMBERS, Accuracy.ROUNDED, POSITIVE, frequency=0.5),
    unary("torch.sqrt", NUMBERS, Accuracy.ROUNDED, POSITIVE, family="unary", frequency=0.5),
    unary("torch.rsqrt", NUMBERS, Accuracy.ROUNDED, POSITIVE, family="unary", frequency=0.5),
    transcendental("torch.exp", MODEST),
    transcendental("torch.log", POSITIVE),
    transcendental("torch.log2", POSITIVE),
    transcendental("torch.log10", POSITIVE),
    transcendental("torch.log1p", POSITIVE, family=""),
    transcendental("torch.sin"),
    transcendental("torch.cos"),
    transcendental("torch.tan", MODEST),
    transcendental("torch.asin", UNIT),
    transcendental("torch.acos", UNIT),
    transcendental("torch.atan"),
    transcendental("torch.sinh", MODEST),
    transcendental("torch.cosh", MODEST),
    transcendental("torch.tanh"),
    transcendental("torch.erf"),
    transcendental("torch.sigmoid", family=""),
]
