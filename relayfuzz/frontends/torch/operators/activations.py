"""The activation functions of `torch.nn.functional`, and dropout as it is in evaluation."""

from typing import Any

from relayfuzz.frontends.torch.operators.eager import F, eager, template
from relayfuzz.frontends.torch.operators.operands import (
    NUMBERS,
    REALS,
    dim_of,
    draw_scalar,
    draw_weights,
    operand,
    pick,
    rarely,
)
from relayfuzz.operators.draft import NOT_SCALAR, Call, Draft, Rejected, call, coin_flip, maybe
from relayfuzz.operators.numerics import SOFTMAX, longest_axis
from relayfuzz.operators.record import Accuracy, Operator, Reach
from relayfuzz.program.tensors import Dtypes


def activation(
    name: str,
    accuracy: Accuracy = Accuracy.APPROXIMATE,
    dtypes: Dtypes = REALS,
    frequency: float = 0.6,
    **choices: tuple[Any, ...],
) -> Operator:
    """Return the record of an activation. `choices` gives each keyword's values to try."""

    def draw(d: Draft) -> Call:
        attrs = {keyword: maybe(d, pick(d, *values), 0.35) for keyword, values in choices.items()}
        return call(operand(d, dtypes), **attrs)

    return eager(
        f"{F}.{name}", " ".join(choices), draw, accuracy, Reach.ELEMENT, frequency=frequency
    )


def softmax(name: str, **more: Any) -> Operator:
    def draw(d: Draft) -> Call:
        return call(x := operand(d, REALS), dim=dim_of(d, x), dtype=rarely(d, *REALS))

    return eager(f"{F}.{name}", "dim dtype", draw, **more)


def dropout(name: str) -> Operator:
    return eager(
        f"{F}.{name}",
        "p",
        lambda d: call(operand(d, REALS, [4] if name == "dropout2d" else NOT_SCALAR), p=0.25),
        reach=Reach.ELEMENT,
        spell=template(f"F.{name}({{0}}, p={{p}}, training=False)"),
        family="dropout",
        frequency=0.2,
    )


def draw_threshold(d: Draft) -> Call:
    x = operand(d, NUMBERS)
    return call(
        x, threshold=maybe(d, draw_scalar(d, x)) or 0, value=maybe(d, draw_scalar(d, x)) or 0
    )


def draw_prelu(d: Draft) -> Call:
    x = operand(d, REALS, NOT_SCALAR)
    return call(x, draw_weights(d, x, x.shape[1] if x.rank > 1 and coin_flip(d, 0.7) else 1))


def draw_glu(d: Draft) -> Call:
    x = operand(d, REALS, NOT_SCALAR)
    even = [dim for dim in range(-x.rank, x.rank) if x.shape[dim] % 2 == 0]
    if not even:
        raise Rejected
    return call(x, dim=pick(d, *even))


OPERATORS = [
    activation("relu", Accuracy.EXACT, NUMBERS, frequency=2),
    activation("relu6", Accuracy.EXACT, NUMBERS),
    activation("hardtanh", Accuracy.EXACT, NUMBERS, min_val=(-2.0, 0.0), max_val=(1.5, 6.0)),
    activation("leaky_relu", Accuracy.ROUNDED, negative_slope=(0.0, 0.2, 1.5, -0.5)),
    activation("elu", alpha=(0.5, 2.0, -1.0)),
    activation("celu", alpha=(0.5, 2.0, -1.0)),
    activation("selu"),
    activation("gelu", approximate=("none", "tanh")),
    activation("silu"),
    activation("logsigmoid"),
    activation("softplus", beta=(0.5, 2, -1), threshold=(1, 5)),
    activation("hardswish"),
    activation("hardsigmoid"),
    eager(f"{F}.threshold", "threshold value", draw_threshold, Accuracy.JUMP, Reach.ELEMENT),
    eager(f"{F}.prelu", "", draw_prelu, Accuracy.ROUNDED, Reach.WHOLE, tensors=2),
    eager(f"{F}.glu", "dim", draw_glu, Accuracy.APPROXIMATE),
    softmax("softmax", **SOFTMAX),
    softmax("log_softmax", accuracy=Accuracy.APPROXIMATE, terms=longest_axis),
    dropout("dropout"),
    dropout("dropout2d"),
    dropout("alpha_dropout"),
]
