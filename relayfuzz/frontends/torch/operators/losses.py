"""Loss functions."""

from typing import Any

from relayfuzz.frontends.torch.operators.eager import F, broadcast, eager
from relayfuzz.frontends.torch.operators.operands import (
    POSITIVE,
    REALS,
    draw_indices,
    operand,
    pick,
    rarely,
)
from relayfuzz.frontends.torch.operators.rules import ONE_DTYPE
from relayfuzz.operators.draft import Call, Draft, call, coin_flip, maybe
from relayfuzz.operators.record import Accuracy, Operator, Reach
from relayfuzz.program.tensors import Array, Shape, is_float


def draw_reduction(d: Draft) -> Any:
    return maybe(d, pick(d, "none", "sum"), 0.6)


def regression(name: str) -> Operator:
    def draw(d: Draft) -> Call:
        return call(
            x := operand(d, REALS), d.tensor_of_type(x.dtype, x.shape), reduction=draw_reduction(d)
        )

    return eager(
        f"{F}.{name}",
        "reduction",
        draw,
        Accuracy.ROUNDED,
        tensors=2,
        largest=broadcast,
        documented=ONE_DTYPE,
        frequency=0.4,
    )


def labels_shape(shape: Shape) -> Shape:
    return shape[:1] + shape[2:] if len(shape) > 1 else ()


def target_fits(x: Array, target: Array, *weight: Array, **_: Any) -> bool:
    fitting = (x.dtype, x.shape) if is_float(target) else ("int64", labels_shape(x.shape))
    return (target.dtype, target.shape) == fitting


def classification(name: str, *, soft: bool) -> Operator:
    """Return the record of a classification loss.

    A `soft` loss also takes probabilities as its target, and smooths labels.
    """

    def draw(d: Draft) -> Call:
        x = operand(d, REALS, [2] if coin_flip(d, 0.7) else [1, 3, 4])
        classes = x.shape[min(x.rank - 1, 1)]
        attrs = {
            "reduction": draw_reduction(d),
            "label_smoothing": rarely(d, 0.25) if soft else None,
        }
        if soft and coin_flip(d, 0.3):
            target = d.weights(x.dtype, x.shape, (0, 1))
        else:
            target = draw_indices(d, labels_shape(x.shape), classes)
            attrs["ignore_index"] = rarely(d, 0, 1)
        weight = [d.weights(x.dtype, (classes,), POSITIVE)] if coin_flip(d, 0.25) else []
        return call(x, target, *weight, **attrs)

    keywords = "reduction ignore_index" + " label_smoothing" * soft
    return eager(
        f"{F}.{name}",
        keywords,
        draw,
        Accuracy.APPROXIMATE,
        Reach.WHOLE,
        tensors=3,
        documented={"the target is an int64 a sample, or is typed as the input": target_fits},
        frequency=0.6,
    )


OPERATORS = [
    regression("l1_loss"),
    regression("mse_loss"),
    classification("nll_loss", soft=False),
    classification("cross_entropy", soft=True),
]
