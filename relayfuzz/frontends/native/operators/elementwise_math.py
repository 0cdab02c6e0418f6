"""The elementwise functions of a maths library: rounding, roots and transcendentals."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import special

from relayfuzz.frontends.native.operators.elementwise import POSITIVE, elementwise
from relayfuzz.operators.draft import MODEST, UNIT, Bounds
from relayfuzz.operators.record import Accuracy, Dynamic, Operator
from relayfuzz.operators.relax import (
    Operand,
    refuse_if,
    relax_call,
)
from relayfuzz.operators.spelling import Code
from relayfuzz.program.tensors import (
    FLOATS,
    NUMBERS,
    Array,
    is_float,
)


def round_half_away(x: Array) -> Any:
    whole = np.trunc(x)
    return whole + np.where(np.abs(x - whole) >= 0.5, np.sign(x), 0)


def relax_round(x: Operand) -> Code:
    refuse_if(x.dtype in FLOATS, "halves that go away from zero")
    return relax_call("round", x)


def rounding(name: str, meaning: Callable[..., Any], **more: Any) -> Operator:
    return elementwise(
        name, NUMBERS, lambda x: meaning(x) if is_float(x) else x, Accuracy.JUMP, **more
    )


def transcendental(
    name: str, meaning: Callable[..., Any], within: Bounds | None, **more: Any
) -> Operator:
    def keeping_dtype(x: Array) -> Array:
        return np.asarray(meaning(x), x.dtype)

    return elementwise(
        name, FLOATS, keeping_dtype, Accuracy.APPROXIMATE, within, frequency=0.5, **more
    )


OPERATORS = [
    rounding("floor", np.floor, takes_dynamic=Dynamic.ALL),
    rounding("ceil", np.ceil, takes_dynamic=Dynamic.ALL),
    rounding("trunc", np.trunc),
    rounding("round", round_half_away, relax=relax_round, takes_dynamic=Dynamic.ALL),
    elementwise("sqrt", FLOATS, np.sqrt, Accuracy.ROUNDED, POSITIVE, takes_dynamic=Dynamic.ALL),
    elementwise(
        "rsqrt",
        FLOATS,
        lambda x: 1 / np.sqrt(x),
        Accuracy.ROUNDED,
        POSITIVE,
        takes_dynamic=Dynamic.INPUT_AXES,
    ),
    transcendental("exp", np.exp, MODEST, takes_dynamic=Dynamic.ALL),
    transcendental("log", np.log, POSITIVE, takes_dynamic=Dynamic.ALL),
    transcendental("log2", np.log2, POSITIVE, relax=None, takes_dynamic=Dynamic.INPUT_AXES),
    transcendental("log10", np.log10, POSITIVE, relax=None),
    transcendental("sin", np.sin, None),
    transcendental("cos", np.cos, None),
    transcendental("tan", np.tan, MODEST, takes_dynamic=Dynamic.INPUT_AXES),
    transcendental("asin", np.arcsin, UNIT),
    transcendental("acos", np.arccos, UNIT),
    transcendental("atan", np.arctan, None),
    transcendental("sinh", np.sinh, MODEST),
    transcendental("cosh", np.cosh, MODEST),
    transcendental("tanh", np.tanh, None, takes_dynamic=Dynamic.ALL),
    transcendental("asinh", np.arcsinh, None),
    transcendental("acosh", np.arccosh, (1.125, 100)),
    transcendental("atanh", np.arctanh, UNIT),
    transcendental("erf", special.erf, None),
    transcendental("sigmoid", special.expit, None, takes_dynamic=Dynamic.ALL),
]
