"""Operators that work on each element alone, with broadcasting."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from relayfuzz.frontends.native.operators.elementwise import draw_pair, relax_clip
from relayfuzz.frontends.native.relax.sharing import own, shared
from relayfuzz.operators.draft import MODEST, Call, Draft, call
from relayfuzz.operators.numerics import exponent_room
from relayfuzz.operators.record import SAME, Accuracy, Operator, Reach
from relayfuzz.program.tensors import DTYPES, FLOATS, NUMBERS, Array, is_float

AS_IN_RELAY = """
    add subtract multiply divide floor_divide mod floor_mod power negative abs
    left_shift right_shift bitwise_and bitwise_or bitwise_xor bitwise_not where nn.relu
    equal not_equal logical_and logical_or logical_xor logical_not isnan isinf isfinite
    exp log sqrt rsqrt sigmoid tanh erf floor ceil trunc
    sin cos tan asin acos atan sinh cosh asinh acosh atanh
"""
ORDERING = "maximum minimum less less_equal greater greater_equal"
"""Those that Relay's records give to numbers alone, and Relax to bool too."""


def on_bool_too(name: str) -> Operator:
    return shared(name, dtypes=DTYPES, draw=lambda d: draw_pair(d, DTYPES))


def atan2_stable(y: Array, x: Array) -> Array:
    """Return where the angle does not hang on the sign of a zero."""
    return np.asarray((y != 0) | (x > 0))


def exponentials_fit(x: Array, y: Array) -> Array:
    """Return where the larger of the two exponentials is a normal number of the dtype."""
    return np.asarray(np.abs(np.maximum(x, y)) < exponent_room(x.dtype.name) * math.log(2))


def draw_log_add_exp(d: Draft) -> Call:
    x = d.tensor(FLOATS, within=MODEST)
    return call(x, d.partner(x, within=MODEST))


def binary_function(name: str, meaning: Callable[..., Any], **more: Any) -> Operator:
    return own(
        name,
        dtypes=FLOATS,
        argument_dtypes=(SAME, SAME),
        meaning=meaning,
        accuracy=Accuracy.APPROXIMATE,
        reach=Reach.ELEMENT,
        frequency=0.5,
        **more,
    )


OPERATORS = [
    *map(shared, AS_IN_RELAY.split()),
    *map(on_bool_too, ORDERING.split()),
    shared("relax.square", "square"),
    shared("sign", dtypes=NUMBERS, draw=lambda d: call(d.tensor(NUMBERS))),
    # TOPI documents that a half goes to the even neighbour. In Relay it goes away from zero.
    shared("round", meaning=lambda x: np.rint(x) if is_float(x) else x),
    shared("cast", "astype"),
    shared(
        "clip",
        renamed={"a_min": "min", "a_max": "max"},
        relax=lambda x, *, min, max: relax_clip(x, a_min=min, a_max=max),
    ),
    binary_function("atan2", np.arctan2, stable=atan2_stable, draw=lambda d: draw_pair(d, FLOATS)),
    binary_function("log_add_exp", np.logaddexp, stable=exponentials_fit, draw=draw_log_add_exp),
]
