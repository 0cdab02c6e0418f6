"""Losses. As in PyTorch, a mean is over the batch, and weighted where there are weights."""

from collections.abc import Callable
from typing import Any, Literal

import numpy as np

from relayfuzz.frontends.native.operators.attributes import INDICES, Int
from relayfuzz.frontends.native.operators.elementwise import POSITIVE
from relayfuzz.frontends.native.operators.gathering import clip_indices, draw_indices, in_range
from relayfuzz.operators.draft import Bounds, Call, Draft, call, maybe, nonempty_tensor
from relayfuzz.operators.record import SAME, Accuracy, Operator, Reach
from relayfuzz.operators.relax import (
    counterpart,
)
from relayfuzz.program.tensors import Array, require

LOSSY = ("float32", "float64")


def loss(name: str, meaning: Callable[..., Any], **more: Any) -> Operator:
    return Operator(
        name=name,
        dtypes=LOSSY,
        meaning=meaning,
        accuracy=Accuracy.APPROXIMATE,
        reach=Reach.WHOLE,
        frequency=0.2,
        **more,
    )


def cross_entropy(
    name: str, log: Callable[[Array], Array], within: Bounds | None, **more: Any
) -> Operator:
    def meaning(predictions: Array, targets: Array) -> Any:
        require(predictions.shape == targets.shape, "the shapes differ")
        require(targets.ndim == 2 and targets.size, "it takes matrices that are not empty")
        return -(log(predictions) * targets).sum() / len(targets)

    def draw(d: Draft) -> Call:
        x = nonempty_tensor(d, LOSSY, [2], within)
        return call(x, d.tensor_of_type(x.dtype, x.shape, (0, 1)))

    return loss(name, meaning, argument_dtypes=(SAME, SAME), draw=draw, **more)


def nll_loss(
    predictions: Array,
    targets: Array,
    weights: Array,
    *,
    reduction: Literal["mean", "sum", "none"] = "mean",
    ignore_index: Int = -100,
) -> Any:
    batch, classes, *rest = predictions.shape
    require(targets.shape == (batch, *rest), "it needs one target for each prediction")
    require(weights.shape == (classes,), "it needs one weight for each class")
    chosen, counted = clip_indices(targets, classes), targets != ignore_index
    picked = np.take_along_axis(predictions, chosen[:, None], 1)[:, 0]
    losses = np.where(counted, -picked * weights[chosen], 0)
    if reduction == "none":
        return losses
    return losses.sum() / (weights[chosen][counted].sum() if reduction == "mean" else 1)


def targets_in_range(predictions: Array, targets: Array, weights: Array, **attrs: Any) -> bool:
    return in_range(targets[targets != attrs.get("ignore_index", -100)], len(weights))


def draw_nll_loss(d: Draft) -> Call:
    x = nonempty_tensor(d, LOSSY, range(2, 5))
    batch, classes, *rest = x.shape
    return call(
        x,
        draw_indices(d, classes, (batch, *rest)),
        d.tensor_of_type(x.dtype, (classes,), (0.25, 2)),
        reduction=d.rng.choice([None, "sum", "none"]),
        ignore_index=maybe(d, d.rng.randrange(classes)),
    )


OPERATORS = [
    cross_entropy("nn.cross_entropy", np.log, POSITIVE),
    cross_entropy(
        "nn.cross_entropy_with_logits",
        lambda logs: logs,
        None,
        relax=counterpart("nn.cross_entropy_with_logits"),
    ),
    loss(
        "nn.nll_loss",
        nll_loss,
        argument_dtypes=(SAME, INDICES, SAME),
        defined=targets_in_range,
        draw=draw_nll_loss,
        relax=counterpart("nn.nll_loss", "reduction ignore_index"),
    ),
]
