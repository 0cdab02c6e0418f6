"""Activation functions, and those that normalise along an axis."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import special

from relayfuzz.frontends.onnx.operators.operands import (
    FROM_THE_FRONT,
    allowed,
    among,
    axis_for,
    call_with,
    operand,
    opset_of,
    option,
)
from relayfuzz.frontends.onnx.operators.unary import of_floats
from relayfuzz.frontends.onnx.records import operator
from relayfuzz.operators.axes import checked_axis
from relayfuzz.operators.draft import (
    NOT_SCALAR,
    Call,
    Draft,
    call,
    coin_flip,
    maybe,
    nonempty_tensor,
)
from relayfuzz.operators.numerics import SOFTMAX, longest_axis
from relayfuzz.operators.record import Accuracy, Operator, Reach
from relayfuzz.program.tensors import FLOATS, UNSIGNED, Array


def activation(
    name: str,
    accuracy: Accuracy = Accuracy.APPROXIMATE,
    values: dict[str, tuple[Any, ...]] | None = None,
    **more: Any,
) -> Operator:
    """Return the record of an activation. `values` has those to try for each attribute."""

    def draw(d: Draft) -> Call:
        attrs = {key: option(d, name, key, *known) for key, known in (values or {}).items()}
        return call(d.tensor(among(allowed(d, name), FLOATS)), **attrs)

    return operator(name, draw, accuracy, Reach.ELEMENT, frequency=0.5, **more)


def gelu(x: Array, *, approximate: str, **_: Any) -> Any:
    if approximate == "tanh":
        return x / 2 * (1 + np.tanh(math.sqrt(2 / math.pi) * (x + 0.044715 * x * x * x)))
    return x * special.ndtr(x)


def clear_of(key: str) -> Callable[..., Any]:
    """Return a test that an element is not so near to a jump, at ± this attribute, as to cross."""

    def stable(x: Array, **attrs: Any) -> Any:
        jump = abs(attrs[key])
        return (np.abs(np.abs(x) - jump) >= 0.01 * jump) & of_floats(x)

    return stable


def draw_prelu(d: Draft) -> Call:
    x = operand(d, "PRelu", NOT_SCALAR)
    shape = tuple(n if coin_flip(d) else 1 for n in x.shape[d.rng.randint(0, x.rank) :])
    return call(x, (d.weights if coin_flip(d, 0.8) else d.tensor_of_type)(x.dtype, shape))


def draw_clip(d: Draft) -> Call:
    x = operand(d, "Clip")
    if opset_of(d) >= 11 and coin_flip(d, 0.3):
        low, high = (maybe(d, d.tensor_of_type(x.dtype, ()), 0.75) for _ in range(2))
        return call_with(x, low, high)
    points = [0, 1, 2, 6] + [-1, -3] * (x.dtype not in UNSIGNED) + [0.1, -0.5] * (x.dtype in FLOATS)
    low, high = sorted(d.rng.sample(points, 2), reverse=opset_of(d) >= 13 and coin_flip(d, 0.05))
    return call(x, min=maybe(d, low, 0.75), max=maybe(d, high, 0.75))


def along_axis(name: str, function: Callable[[Array, int], Array], **more: Any) -> Operator:
    """Return the record of a function along an axis, which before opset 13 is all from there on.

    onnx.reference has only the later version.
    """

    def compute(x: Array, *, axis: int, opset: int, **_: Any) -> Array:
        axis = checked_axis(axis, x.ndim)
        rows = x if opset >= 13 else x.reshape(*x.shape[:axis], math.prod(x.shape[axis:]))
        return function(rows, axis).reshape(x.shape) if x.size else x

    def draw(d: Draft) -> Call:
        x = nonempty_tensor(d, allowed(d, name))
        return call(x, axis=maybe(d, axis_for(d, x.rank), 0.75))

    return operator(name, draw, compute=compute, documented=FROM_THE_FRONT, **more)


def longer_rows(x: Array, *, axis: int, opset: int, **_: Any) -> float:
    """Return how many times longer than the longest axis a row is, if it spans several axes."""
    return max(math.prod(x.shape[axis:]) / max(*x.shape, 1), 1) if opset < 13 else 1


def softmax_magnitude(x: Array, **attrs: Any) -> Any:
    """Return the size at which a probability rounds, which is greater in a longer row."""
    return SOFTMAX["magnitude"](x) * longer_rows(x, **attrs)


def hardmax(x: Array, axis: int) -> Array:
    y = np.zeros_like(x)
    np.put_along_axis(y, np.argmax(x, axis, keepdims=True), 1, axis)
    return y


OPERATORS = [
    operator("Relu", lambda d: call(operand(d, "Relu")), reach=Reach.ELEMENT, frequency=2),
    operator("Clip", draw_clip, reach=Reach.ELEMENT, frequency=1.5),
    operator("PRelu", draw_prelu, Accuracy.ARITHMETIC, Reach.ELEMENT, frequency=0.7),
    activation("LeakyRelu", Accuracy.ROUNDED, {"alpha": (0.0, 0.2, 1.5, -0.5)}),
    activation("Elu", values={"alpha": (0.5, 2.0, -1.0)}),
    activation("Celu", values={"alpha": (0.5, 2.0, -1.0)}),
    activation("Selu", values={"alpha": (0.5, 2.0), "gamma": (0.5, 3.0)}),
    activation(
        "Gelu",
        values={"approximate": ("none", "tanh")},
        choices={"approximate": ("none", "tanh")},
        compute=gelu,  # onnx.reference computes it one element at a time.
        magnitude=lambda x, **_: np.abs(x),
    ),
    activation("HardSigmoid", values={"alpha": (0.5, 1 / 6, -0.25), "beta": (0.0, 0.6, 1.0)}),
    activation("HardSwish", precision="float32"),
    activation("Mish"),
    activation("Softplus"),
    activation("Softsign", Accuracy.ROUNDED),
    activation(
        "ThresholdedRelu", Accuracy.ROUNDED, {"alpha": (0.0, 2.0, -1.5)}, stable=clear_of("alpha")
    ),
    activation(
        "Shrink",
        Accuracy.ROUNDED,
        {"bias": (0.5, 1.5, -1.0), "lambd": (0.25, 1.5, 3.0)},
        stable=clear_of("lambd"),
    ),
    along_axis("Softmax", special.softmax, **(SOFTMAX | {"magnitude": softmax_magnitude})),
    along_axis(
        "LogSoftmax",
        special.log_softmax,
        accuracy=Accuracy.APPROXIMATE,
        terms=longest_axis,
        magnitude=longer_rows,
        frequency=0.7,
    ),
    along_axis("Hardmax", hardmax, accuracy=Accuracy.JUMP, reach=Reach.WHOLE, frequency=0.5),
]
