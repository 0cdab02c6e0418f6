"""Activation functions, softmax and dropout."""

import math
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from relayfuzz.frontends.native.operators.attributes import Finite
from relayfuzz.frontends.native.relax.sharing import own, shared
from relayfuzz.operators.draft import Call, Draft, call, maybe
from relayfuzz.operators.record import Accuracy, Dynamic, Operator, Reach
from relayfuzz.program.tensors import FLOATS, Array

Sharpness = Annotated[float, Field(ge=1 / 64, le=64)]

SELU_SCALE, SELU_ALPHA = 1.0507009873554805, 1.6732632423543772


def activation(name: str, **more: Any) -> Operator:
    """Return the record of a smooth function of each element."""
    more.setdefault("draw", lambda d: call(d.tensor(FLOATS)))
    return own(
        name,
        dtypes=FLOATS,
        accuracy=Accuracy.APPROXIMATE,
        reach=Reach.ELEMENT,
        takes_dynamic=Dynamic.ALL,
        frequency=0.5,
        **more,
    )


def gelu_tanh(x: Array) -> Array:
    inner = math.sqrt(2 / math.pi) * (x + 0.044715 * x**3)
    return np.asarray(0.5 * x * (1 + np.tanh(inner)), x.dtype)


def selu(x: Array) -> Array:
    return np.asarray(SELU_SCALE * np.where(x > 0, x, SELU_ALPHA * np.expm1(x)), x.dtype)


def softplus(x: Array, *, beta: Sharpness = 1.0, threshold: Finite = 20.0) -> Array:
    return np.asarray(np.where(beta * x > threshold, x, np.logaddexp(0, beta * x) / beta), x.dtype)


def softplus_stable(x: Array, *, beta: float = 1.0, threshold: float = 20.0) -> Array:
    """Return the elements that are clearly on one side of the threshold, or the same on both.

    The documentation does not say whether it is `x` or `beta * x` that is compared with it.
    """
    wide, margin = x.astype("float64"), 0.1 * max(abs(threshold), 1)
    above = np.minimum(wide, beta * wide) > threshold + margin
    below = np.maximum(wide, beta * wide) < threshold - margin
    return np.asarray(above | below | (np.exp(-beta * wide) < np.finfo(x.dtype).eps))


def draw_softplus(d: Draft) -> Call:
    beta, threshold = d.rng.choice([0.5, 2.0, 3.0]), d.rng.choice([1.0, 5.0, 10.0])
    return call(d.tensor(FLOATS), beta=maybe(d, beta), threshold=maybe(d, threshold, 0.3))


def dropout(x: Array, *, rate: Annotated[float, Field(ge=0, lt=1)] = 0.5) -> tuple[Array, Array]:
    """Return `x` and the mask of the elements kept, which at inference is all of them."""
    return x, np.ones_like(x)


OPERATORS = [
    shared("relax.nn.gelu", "nn.gelu"),
    shared("relax.nn.silu", "nn.silu"),
    shared("nn.leaky_relu", "nn.leakyrelu"),
    shared("nn.prelu"),
    shared("nn.softmax"),
    shared("nn.log_softmax"),
    shared("nn.dropout", meaning=dropout, relay_item=0),
    activation("nn.gelu_tanh", meaning=gelu_tanh),
    activation("nn.selu", meaning=selu, magnitude=lambda x: SELU_SCALE * SELU_ALPHA),
    activation(
        "nn.softplus",
        meaning=softplus,
        stable=softplus_stable,
        magnitude=lambda x, beta=1.0, **attrs: 1 / beta,
        draw=draw_softplus,
    ),
]
