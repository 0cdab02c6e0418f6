"""Normalisation layers, as they are in evaluation."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from relayfuzz.frontends.torch.operators.attributes import as_list
from relayfuzz.frontends.torch.operators.eager import F, eager
from relayfuzz.frontends.torch.operators.operands import (
    POSITIVE,
    REALS,
    draw_optional,
    operand,
    rarely,
)
from relayfuzz.operators.draft import (
    NOT_SCALAR,
    Call,
    Draft,
    Draw,
    Tensor,
    call,
    coin_flip,
    divisor_of,
)
from relayfuzz.operators.numerics import layer_terms
from relayfuzz.operators.record import Accuracy, Operator, largest_argument
from relayfuzz.program.tensors import Array, require


def normalisation(name: str, keywords: str, draw: Draw, **more: Any) -> Operator:
    more.update(named="weight bias", precision="float32")  # Relay holds eps in 32 bits.
    return eager(f"{F}.{name}", f"{keywords} eps", draw, Accuracy.APPROXIMATE, **more)


def standardisation(
    name: str,
    keywords: str,
    draw: Draw,
    rows: Callable[..., int],
    terms: Callable[..., int] = largest_argument,
    **more: Any,
) -> Operator:
    """Return the record of a layer that normalises each of `rows` groups by its own statistics.

    An error in the mean is magnified by the mean over the deviation. Disturbing the input does not
    show that, as the result does not change with a shift. So allow for some, and refuse the rest.
    """

    def stable(x: Array, *parameters: Array, eps: float = 1e-5, **attrs: Any) -> Any:
        if not x.size:
            return np.True_
        groups = x.astype("float64").reshape(rows(x, **attrs), -1)
        gain = np.abs(parameters[0]).max() if parameters else 1
        magnified = gain * np.abs(groups.mean(1)) / np.sqrt(groups.var(1) + eps)
        return np.repeat(magnified <= 24, groups.shape[1]).reshape(x.shape)

    more.update(stable=stable, terms=lambda args, result: 256 + terms(args, result))
    return normalisation(name, keywords, draw, **more)


def draw_affine(d: Draft, x: Tensor, shape: tuple[int, ...], *first: Tensor, **attrs: Any) -> Call:
    return call(
        x, *first, *draw_optional(d, shape, shape, like=x), eps=rarely(d, 1e-3, 0.5), **attrs
    )


def draw_batch_norm(d: Draft) -> Call:
    x = operand(d, REALS, range(2, 6))
    channels = x.shape[1:2]
    mean, variance = d.weights(x.dtype, channels), d.weights(x.dtype, channels, POSITIVE)
    return draw_affine(d, x, channels, mean, variance)


def require_per_channel(x: Array, *parameters: Array, **_: Any) -> None:
    for parameter in parameters:
        require(parameter.shape == x.shape[1:2], "each parameter needs one value a channel")


def draw_instance_norm(d: Draft) -> Call:
    return draw_affine(d, x := operand(d, REALS, range(3, 6)), x.shape[1:2])


def draw_layer_norm(d: Draft) -> Call:
    x = operand(d, REALS, NOT_SCALAR)
    shape = x.shape[-1 if coin_flip(d, 0.75) else d.rng.randrange(x.rank) :]
    return draw_affine(d, x, shape, normalized_shape=shape)


def draw_group_norm(d: Draft) -> Call:
    x = operand(d, REALS, range(2, 6))
    return draw_affine(d, x, x.shape[1:2], num_groups=divisor_of(d, x.shape[1]))


OPERATORS = [
    normalisation(
        "batch_norm", "", draw_batch_norm, tensors=3, check=require_per_channel, terms=lambda *_: 4
    ),
    standardisation(
        "instance_norm",
        "",
        draw_instance_norm,
        lambda x: len(x) * x.shape[1],
        lambda args, result: math.prod(result.shape[2:]),
        check=require_per_channel,
    ),
    standardisation(
        "layer_norm",
        "normalized_shape",
        draw_layer_norm,
        lambda x, normalized_shape: x.size // math.prod(as_list(normalized_shape)),
        layer_terms,
    ),
    standardisation(
        "group_norm",
        "num_groups",
        draw_group_norm,
        lambda x, num_groups: len(x) * num_groups,
        check=require_per_channel,
    ),
]
