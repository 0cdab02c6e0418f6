"""Losses, and the gradient of the negative log likelihood."""

from collections.abc import Sequence
from typing import Any, Literal

import numpy as np

from relayfuzz.frontends.native.operators import losses as relay
from relayfuzz.frontends.native.operators.attributes import INDICES, Int
from relayfuzz.frontends.native.operators.gathering import clip_indices
from relayfuzz.frontends.native.operators.losses import LOSSY
from relayfuzz.frontends.native.relax.sharing import own, shared
from relayfuzz.operators.draft import Call, Draft, call, coin_flip, nonempty_tensor
from relayfuzz.operators.record import Accuracy, Reach
from relayfuzz.program.tensors import Array, require

Reduction = Literal["mean", "sum", "none"]


def cross_entropy_with_logits(predictions: Array, labels: Array) -> Any:
    require(predictions.shape == labels.shape, "the shapes differ")
    require(labels.ndim and labels.size, "it takes neither scalars nor empty tensors")
    return -(predictions * labels).sum() / (len(labels) if labels.ndim > 1 else 1)


def draw_cross_entropy(d: Draft) -> Call:
    x = nonempty_tensor(d, LOSSY)
    return call(x, d.tensor_of_type(x.dtype, x.shape, (0, 1)))


def class_weights(predictions: Array, targets: Array, given: Sequence[Array]) -> Array:
    """Return the weights that are given, or else ones. Raises if the arguments do not fit."""
    require(len(given) < 2, "it takes one tensor of weights at most")
    require(predictions.ndim > 1, "the predictions need an axis of classes after the batch")
    require(targets.dtype.name in INDICES, f"the targets must be {' or '.join(INDICES)}")
    weights = given[0] if given else np.ones(predictions.shape[1], predictions.dtype)
    require(weights.dtype.name in LOSSY, f"it takes {' or '.join(LOSSY)}")
    require(weights.dtype == predictions.dtype, "the dtypes differ; cast one of them")
    return weights


def nll_loss(
    predictions: Array,
    targets: Array,
    *weights: Array,
    reduction: Reduction = "mean",
    ignore_index: Int = -100,
) -> Any:
    each = class_weights(predictions, targets, weights)
    return relay.nll_loss(
        predictions, targets, each, reduction=reduction, ignore_index=ignore_index
    )


def targets_in_range(predictions: Array, targets: Array, *weights: Array, **attrs: Any) -> bool:
    return relay.targets_in_range(predictions, targets, np.ones(predictions.shape[1]), **attrs)


def draw_nll_loss(d: Draft) -> Call:
    drawn = relay.draw_nll_loss(d)
    return Call(drawn.args[: d.rng.choice([2, 3])], drawn.attrs)


def nll_loss_backward(
    gradient: Array,
    predictions: Array,
    targets: Array,
    *weights: Array,
    reduction: Reduction = "mean",
    ignore_index: Int = -100,
) -> Array:
    """Return the gradient of the predictions, given that of the loss."""
    loss = np.asarray(nll_loss(predictions, targets, *weights, reduction=reduction))
    require(gradient.shape == loss.shape, "the gradient must have the shape of the loss")
    require(gradient.dtype == predictions.dtype, "the dtypes differ; cast one of them")
    chosen = clip_indices(targets, predictions.shape[1])
    shares = class_weights(predictions, targets, weights)[chosen] * (targets != ignore_index)
    slopes = -gradient * shares / (shares.sum() if reduction == "mean" else 1)
    result = np.zeros_like(predictions)
    np.put_along_axis(result, chosen[:, None], slopes[:, None], 1)
    return result


def draw_nll_loss_backward(d: Draft) -> Call:
    drawn = draw_nll_loss(d)
    predictions, targets, *weights = drawn.args
    if "ignore_index" not in drawn.attrs and coin_flip(d, 0.2):
        labels = d.rng.choices([-100, *range(predictions.shape[1])], k=targets.size)
        targets = d.constant(np.reshape(labels, targets.shape), targets.dtype)
    shape = targets.shape if drawn.attrs.get("reduction") == "none" else ()
    gradient = d.tensor_of_type(predictions.dtype, shape)
    return call(gradient, predictions, targets, *weights, **drawn.attrs)


OPERATORS = [
    shared(
        "nn.cross_entropy_with_logits", meaning=cross_entropy_with_logits, draw=draw_cross_entropy
    ),
    shared(
        "nn.nll_loss",
        argument_dtypes=None,
        meaning=nll_loss,
        defined=targets_in_range,
        draw=draw_nll_loss,
    ),
    own(
        "grad.nll_loss_backward",
        dtypes=LOSSY,
        argument_dtypes=None,
        meaning=nll_loss_backward,
        defined=lambda gradient, *args, **attrs: targets_in_range(*args, **attrs),
        draw=draw_nll_loss_backward,
        accuracy=Accuracy.ROUNDED,
        reach=Reach.WHOLE,
        frequency=0.15,
    ),
]
