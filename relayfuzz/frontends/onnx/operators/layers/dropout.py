"""Dropout, in the forms that drop nothing and so have one right result."""

from typing import Any

import numpy as np

from relayfuzz.frontends.onnx.operators.layers.parameters import (
    draw_outputs,
    pick,
    rarely,
)
from relayfuzz.frontends.onnx.operators.layers.recording import layer
from relayfuzz.frontends.onnx.operators.operands import (
    operand,
    opset_of,
)
from relayfuzz.operators.draft import (
    Call,
    Draft,
    call,
    maybe,
)
from relayfuzz.operators.record import Accuracy, Reach
from relayfuzz.program.tensors import Array


def drops_nothing(x: Array, *settings: Array | None, opset: int, **attrs: Any) -> tuple[bool, bool]:
    """Return whether each output is certain. Before opset 12 the mask is unspecified."""
    ratio, training = (*settings, None, None)[:2]
    is_certain = bool(attrs.get("is_test", 1)) and (
        not training or (ratio is not None and not ratio)
    )
    return is_certain, is_certain and opset >= 12


def draw_dropout(d: Draft) -> Call:
    x, ratio = operand(d, "Dropout"), pick(d, None, 0.0, 0.25, 0.5)
    if opset_of(d) < 12:
        return call(x, ratio=ratio)
    training = maybe(d, ratio == 0, 0.4)
    return call(x, ratio=ratio, training_mode=training, seed=rarely(d, 3), **draw_outputs(d, 2))


OPERATORS = [
    layer(
        "Dropout",
        lambda x, *_, **attrs: (x, np.ones(x.shape, bool)),
        draw_dropout,
        Accuracy.EXACT,
        Reach.ELEMENT,
        stable=drops_nothing,
        frequency=0.6,
    ),
]
