"""Softmax, and the normalisations by a mean and a variance, as they are at inference."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import special

from relayfuzz.frontends.native.operators.attributes import (
    Epsilon,
    Int,
    Positive,
    align_to_axis,
    checked_axis,
    without_attributes,
)
from relayfuzz.frontends.native.operators.reductions import squares_fit
from relayfuzz.operators.draft import (
    Call,
    Draft,
    Tensor,
    axis_of,
    call,
    coin_flip,
    divisor_of,
    maybe,
    nonempty_tensor,
)
from relayfuzz.operators.numerics import SOFTMAX, layer_terms, longest_axis
from relayfuzz.operators.record import SAME, Accuracy, Dynamic, Operator, Reach, largest_argument
from relayfuzz.operators.relax import (
    Operand,
    counterpart,
    first_result,
    refuse_if,
    relax_call,
    with_attributes,
)
from relayfuzz.operators.spelling import Code, Rule, calling
from relayfuzz.program.tensors import FLOATS, Array, Shape, require

Grouping = Callable[..., tuple[Array, Shape]]
"""It maps `x`, its channel axis and any groups to `x` regrouped and the axes that share a mean."""

AFFINE = "epsilon center scale"
"""The attributes that Relax's normalisations take just as Relay's do."""


def normalisation(name: str, meaning: Callable[..., Any], **more: Any) -> Operator:
    defaults: dict[str, Any] = {"dtypes": FLOATS, "accuracy": Accuracy.ROUNDED, "frequency": 0.6}
    return Operator(name=name, meaning=meaning, reach=Reach.TRACED, **(defaults | more))


def softmax(name: str, function: Callable[..., Any], **more: Any) -> Operator:
    def meaning(x: Array, *, axis: Int = -1) -> Array:
        return np.asarray(function(x, checked_axis(axis, x.ndim)), x.dtype)

    def draw(d: Draft) -> Call:
        x = nonempty_tensor(d, FLOATS)
        return call(x, axis=maybe(d, axis_of(d, x.rank), 0.7))

    return normalisation(
        name,
        meaning,
        draw=draw,
        relax=counterpart(name, "axis"),
        frequency=1,
        **more,
    )


def apply_affine(
    y: Array, gamma: Array, beta: Array, axis: int, center: bool, scale: bool
) -> Array:
    gamma, beta = align_to_axis(gamma, y, axis), align_to_axis(beta, y, axis)
    return np.asarray(y * (gamma if scale else 1) + (beta if center else 0))


def draw_affine(d: Draft, x: Tensor, axis: int, *statistics: Tensor, **attrs: Any) -> Call:
    gamma, beta = (d.tensor_of_type(x.dtype, (x.shape[axis],), (-2, 2)) for _ in range(2))
    attrs |= {"center": maybe(d, False, 0.2), "scale": maybe(d, False, 0.2)}
    epsilon = maybe(d, d.rng.choice([1e-3, 0.25]))
    return call(x, gamma, beta, *statistics, axis=axis, epsilon=epsilon, **attrs)


def batch_norm(
    x: Array,
    gamma: Array,
    beta: Array,
    mean: Array,
    variance: Array,
    *,
    axis: Int = 1,
    epsilon: Epsilon = 1e-5,
    center: bool = True,
    scale: bool = True,
) -> Array:
    require(axis >= -1, "axis must be -1, or counted from the front")
    y = (x - align_to_axis(mean, x, axis)) / np.sqrt(align_to_axis(variance, x, axis) + epsilon)
    return apply_affine(y, gamma, beta, axis, center, scale)


def batch_norm_magnitude(*args: Array, **attrs: Any) -> Array:
    """Return the size of the terms of x * a + b, which is how it is computed. They may cancel."""
    x, gamma, beta, mean, variance = map(np.abs, args)
    return batch_norm(x, gamma, beta, -mean, variance, **attrs)


def draw_batch_norm(d: Draft) -> Call:
    x = nonempty_tensor(d, FLOATS, range(2, 6))
    axis = 1 if coin_flip(d) else d.rng.randrange(-1, x.rank)
    mean = d.weights(x.dtype, (x.shape[axis],), (-2, 2))
    return draw_affine(d, x, axis, mean, d.tensor_of_type(x.dtype, mean.shape, (0.25, 4)))


def relax_batch_norm(*args: Operand, axis: int, **attrs: Any) -> Code:
    return first_result(relax_call("nn.batch_norm", *args, axis=axis, **attrs, training=False))


def by_layer(x: Array, axis: int, groups: int) -> tuple[Array, Shape]:
    return x, (axis,)


def relax_layer_norm(*args: Operand, axis: int, **attrs: Any) -> Code:
    return relax_call("nn.layer_norm", *args, axes=axis, **attrs)


def by_instance(x: Array, axis: int, groups: int) -> tuple[Array, Shape]:
    require(x.ndim > 2 and axis > 0, "it needs a batch axis, channels and a spatial axis")
    return x, tuple(a for a in range(1, x.ndim) if a != axis)


def relax_instance_norm(x: Operand, *vectors: Operand, axis: int, **attrs: Any) -> Code:
    channel = axis % x.ndim
    axes = [a for a in range(1, x.ndim) if a != channel]
    return relax_call("nn.instance_norm", x, *vectors, channel_axis=channel, axes=axes, **attrs)


def by_group(x: Array, axis: int, groups: int) -> tuple[Array, Shape]:
    require(groups, "it needs `num_groups`")
    require(axis == 1, "the documentation defines the groups for channels on axis 1 only")
    require(x.shape[1] % groups == 0, "num_groups does not divide the channels")
    return x.reshape(len(x), groups, -1), (2,)


def relax_group_norm(x: Operand, *vectors: Operand, axis: int, **attrs: Any) -> Code:
    refuse_if(x.ndim < 3, "no spatial axis")
    axes = [*range(2, x.ndim)]
    return relax_call("nn.group_norm", x, *vectors, channel_axis=1, axes=axes, **attrs)


def subtract_mean(x: Array, axes: Shape) -> Array:
    return np.asarray(x - x.mean(axes, keepdims=True))


def largest_magnitude(x: Array, axes: Shape) -> Array:
    """Return the largest magnitude among the values of each mean, which is rounded at that size."""
    return np.broadcast_to(np.abs(x).max(axes, keepdims=True), x.shape)


def standardisation(
    name: str, grouping: Grouping, default_axis: int, lowest_rank: int, relax: Rule
) -> Operator:
    """Return the record of a layer that normalises by the data's own mean and deviation."""

    def rule(measure: Callable[[Array, Shape], Array]) -> Callable[..., Array]:
        """Return a meaning that divides the result of `measure` by the deviation."""

        def meaning(
            x: Array,
            gamma: Array,
            beta: Array,
            *,
            num_groups: Positive = 0,
            axis: Int = default_axis,
            epsilon: Epsilon = 1e-5,
            center: bool = True,
            scale: bool = True,
        ) -> Array:
            y, axes = grouping(x, checked_axis(axis, x.ndim), num_groups)
            y = measure(y, axes) / np.sqrt(y.var(axes, keepdims=True) + epsilon)
            return apply_affine(y.reshape(x.shape), gamma, beta, axis, center, scale)

        return meaning

    def draw(d: Draft) -> Call:
        x = nonempty_tensor(d, FLOATS, range(lowest_rank, 6))
        if grouping is by_group:
            return draw_affine(d, x, 1, num_groups=divisor_of(d, x.shape[1]))
        return draw_affine(d, x, d.rng.choice([default_axis, -1, axis_of(d, x.rank)]))

    op = normalisation(
        name,
        rule(subtract_mean),
        argument_dtypes=(SAME,) * 3,
        draw=draw,
        magnitude=lambda x, *params, **attrs: rule(largest_magnitude)(
            x, *map(np.abs, params), **attrs
        ),
        stable=lambda x, *_, **attrs: squares_fit(x),
        precision="float32",
        terms=layer_terms if grouping is by_layer else largest_argument,
        relax=relax,
    )
    return op if grouping is by_group else without_attributes(op, "num_groups")


OPERATORS = [
    softmax("nn.softmax", special.softmax, takes_dynamic=Dynamic.ALL, **SOFTMAX),
    softmax(
        "nn.log_softmax", special.log_softmax, accuracy=Accuracy.APPROXIMATE, terms=longest_axis
    ),
    normalisation(
        "nn.batch_norm",
        batch_norm,
        argument_dtypes=(SAME,) * 5,
        draw=draw_batch_norm,
        magnitude=batch_norm_magnitude,
        precision="float32",
        spell=calling("relay.nn.batch_norm", suffix="[0]"),
        terms=lambda args, result: 4,
        relax=with_attributes(AFFINE, relax_batch_norm),
        frequency=1.5,
    ),
    standardisation(
        "nn.layer_norm",
        by_layer,
        default_axis=-1,
        lowest_rank=1,
        relax=with_attributes(AFFINE, relax_layer_norm),
    ),
    standardisation(
        "nn.instance_norm",
        by_instance,
        default_axis=1,
        lowest_rank=3,
        relax=with_attributes(AFFINE, relax_instance_norm),
    ),
    standardisation(
        "nn.group_norm",
        by_group,
        default_axis=1,
        lowest_rank=2,
        relax=with_attributes(f"num_groups {AFFINE}", relax_group_norm),
    ),
]
