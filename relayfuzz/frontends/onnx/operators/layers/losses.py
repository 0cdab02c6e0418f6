"""The losses of a classifier."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.special import log_softmax

from relayfuzz.frontends.onnx.operators.layers.parameters import (
    data,
    draw_outputs,
    fixed,
    optional,
    pick,
)
from relayfuzz.frontends.onnx.operators.layers.recording import layer
from relayfuzz.frontends.onnx.operators.operands import POSITIVE, call_with
from relayfuzz.frontends.onnx.record import OnnxOperator
from relayfuzz.operators.draft import Call, Draft, coin_flip, maybe
from relayfuzz.program.tensors import Array, float_limits, require

REDUCTIONS = ("none", "sum", "mean")


def negative_log_likelihood(
    x: Array,
    labels: Array,
    weights: Array | None = None,
    *,
    reduction: str,
    ignore_index: int | None = None,
    **_: Any,
) -> Array:
    require(
        x.size and labels.shape == x.shape[:1] + x.shape[2:], "it needs a label for each sample"
    )
    known, counts = np.clip(labels, 0, x.shape[1] - 1), labels != ignore_index
    shares = (np.ones(x.shape[1], x.dtype) if weights is None else weights)[known] * counts
    losses = np.where(counts, -np.take_along_axis(x, known[:, None], 1)[:, 0] * shares, 0)
    if reduction == "none":
        return losses
    return np.asarray(losses.sum() / (shares.sum() if reduction == "mean" else 1))


def cross_entropy(x: Array, *rest: Any, **attrs: Any) -> tuple[Array, Array]:
    logarithms = log_softmax(x, 1)
    return negative_log_likelihood(logarithms, *rest, **attrs), logarithms


def cross_entropy_magnitude(x: Array, *rest: Any, **attrs: Any) -> tuple[Array, Array]:
    """Return the size at which each output rounds, which follows the largest score."""
    size = np.broadcast_to(2 + np.abs(x).max(1, keepdims=True), x.shape)
    return np.abs(negative_log_likelihood(size, *rest, **attrs)), size


def cross_entropy_stable(x: Array, *rest: Any, **attrs: Any) -> tuple[Array, Array]:
    """Return what needs no probability that underflows, as ONNX may take the logarithm of it."""
    least = np.log(4 * float(float_limits(x.dtype).smallest_normal))
    underflows = log_softmax(x.astype("float64"), 1) < least
    return negative_log_likelihood(underflows.astype("float64"), *rest, **attrs) == 0, ~underflows


def labels_are_known(
    x: Array, labels: Array, *_: Array, ignore_index: int | None = None, **attrs: Any
) -> bool:
    return bool(((labels >= 0) & (labels < x.shape[1]) | (labels == ignore_index)).all())


def loss_terms(args: Sequence[Array], result: Array) -> int:
    classes: int = args[0].shape[1]
    return classes + (1 if result.ndim else args[0].size // classes)


def loss(name: str, outputs: int, **more: Any) -> OnnxOperator:
    def draw(d: Draft) -> Call:
        x = data(d, name, [2] if coin_flip(d) else [3, 4, 5])
        classes, shape = x.shape[1], x.shape[:1] + x.shape[2:]
        ignored = maybe(d, pick(d, 0, classes - 1, classes + 2, -1, -100), 0.4)
        choices = [*range(classes), *([] if ignored is None else [ignored])]
        labels = np.reshape(d.rng.choices(choices, k=x.size // classes), shape)
        return call_with(
            x,
            fixed(d, labels, pick(d, "int64", "int64", "int32")),
            optional(d, x.dtype, (classes,), POSITIVE, 0.4),
            reduction=pick(d, None, *REDUCTIONS),
            ignore_index=ignored,
            **draw_outputs(d, outputs),
        )

    more.update(choices={"reduction": REDUCTIONS}, defined=labels_are_known, terms=loss_terms)
    return layer(name, draw=draw, frequency=0.5, **more)


OPERATORS = [
    loss("NegativeLogLikelihoodLoss", 1, compute=negative_log_likelihood),
    loss(
        "SoftmaxCrossEntropyLoss",
        2,
        compute=cross_entropy,
        magnitude=cross_entropy_magnitude,
        stable=cross_entropy_stable,
    ),
]
