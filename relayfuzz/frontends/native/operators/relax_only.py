"""Operators that Relax has and Relay lacks. Each meaning follows Relax's docstring."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import special

from relayfuzz.frontends.native.operators.elementwise import elementwise
from relayfuzz.operators.record import Accuracy, Operator
from relayfuzz.operators.relax import counterpart
from relayfuzz.program.tensors import FLOATS, NUMBERS, Array, Dtypes


def relax_elementwise(
    name: str, dtypes: Dtypes, meaning: Callable[..., Any], accuracy: Accuracy, **more: Any
) -> Operator:
    """Return the record of `relax.op.NAME`, which a case file calls `relax.NAME`."""
    return elementwise(
        f"relax.{name}", dtypes, meaning, accuracy, relax=counterpart(name), in_relay=False, **more
    )


def silu(x: Array) -> Array:
    return np.asarray(x * special.expit(x), x.dtype)


def gelu(x: Array) -> Array:
    return np.asarray(0.5 * x * (1 + special.erf(x * 0.5**0.5)), x.dtype)


OPERATORS = [
    relax_elementwise("nn.silu", FLOATS, silu, Accuracy.APPROXIMATE, frequency=0.5),
    relax_elementwise("nn.gelu", FLOATS, gelu, Accuracy.APPROXIMATE, frequency=0.5),
    relax_elementwise("square", NUMBERS, np.square, Accuracy.ARITHMETIC),
]
