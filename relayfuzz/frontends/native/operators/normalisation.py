"""Softmax, and the normalisations, as they are at inference."""

from collections.abc import Callable
from typing import Annotated, Any

import numpy as np
from pydantic import Field
from scipy import ndimage, special

from relayfuzz.frontends.native.operators.attributes import (
    Epsilon,
    Finite,
    Int,
    Ints,
    Positive,
    along,
    checked_axis,
    lacking,
)
from relayfuzz.frontends.native.operators.reductions import reduced_axes, squares_fit
from relayfuzz.operators.draft import (
    Call,
    Draft,
    Tensor,
    axes_of,
    axis_of,
    call,
    divisor_of,
    filled,
    flip,
    maybe,
)
from relayfuzz.operators.record import SAME, Accuracy, Operator, Reach
from relayfuzz.operators.spelling import calling
from relayfuzz.program.tensors import FLOATS, Array, Shape, require

Pooled = Callable[..., tuple[Array, Shape]]
"""From `x`, its channel axis and any groups: `x` regrouped, and the axes that share a mean."""


def normalisation(name: str, meaning: Callable[..., Any], **more: Any) -> Operator:
    defaults: dict[str, Any] = {"dtypes": FLOATS, "accuracy": Accuracy.ROUNDED, "weight": 0.6}
    return Operator(name=name, meaning=meaning, reach=Reach.TRACED, **(defaults | more))


def exponential(name: str, function: Callable[..., Any]) -> Operator:
    def meaning(x: Array, *, axis: Int = -1) -> Array:
        return np.asarray(function(x, checked_axis(axis, x.ndim)), x.dtype)

    def draw(d: Draft) -> Call:
        x = filled(d, FLOATS)
        return call(x, axis=maybe(d, axis_of(d, x.rank), 0.7))

    return normalisation(name, meaning, draw=draw, accuracy=Accuracy.APPROXIMATE, weight=1)


def affine(y: Array, gamma: Array, beta: Array, axis: int, center: bool, scale: bool) -> Array:
    gamma, beta = along(gamma, y, axis), along(beta, y, axis)
    return np.asarray(y * (gamma if scale else 1) + (beta if center else 0))


def draw_affine(d: Draft, x: Tensor, axis: int, *statistics: Tensor, **attrs: Any) -> Call:
    gamma, beta = (d.exactly(x.dtype, (x.shape[axis],), (-2, 2)) for _ in range(2))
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
    y = (x - along(mean, x, axis)) / np.sqrt(along(variance, x, axis) + epsilon)
    return affine(y, gamma, beta, axis, center, scale)


def batch_norm_magnitude(*args: Array, **attrs: Any) -> Array:
    """It is computed as x * a + b, whose terms may cancel."""
    x, gamma, beta, mean, variance = map(np.abs, args)
    return batch_norm(x, gamma, beta, -mean, variance, **attrs)


def draw_batch_norm(d: Draft) -> Call:
    x = filled(d, FLOATS, range(2, 6))
    axis = 1 if flip(d) else d.rng.randrange(-1, x.rank)
    mean = d.weights(x.dtype, (x.shape[axis],), (-2, 2))
    return draw_affine(d, x, axis, mean, d.exactly(x.dtype, mean.shape, (0.25, 4)))


def by_layer(x: Array, axis: int, groups: int) -> tuple[Array, Shape]:
    return x, (axis,)


def by_instance(x: Array, axis: int, groups: int) -> tuple[Array, Shape]:
    require(x.ndim > 2 and axis > 0, "it needs a batch axis, channels and a spatial axis")
    return x, tuple(a for a in range(1, x.ndim) if a != axis)


def by_group(x: Array, axis: int, groups: int) -> tuple[Array, Shape]:
    require(groups, "it needs `num_groups`")
    require(axis == 1, "the documentation defines the groups for channels on axis 1 only")
    require(x.shape[1] % groups == 0, "num_groups does not divide the channels")
    return x.reshape(len(x), groups, -1), (2,)


def centred(x: Array, axes: Shape) -> Array:
    return np.asarray(x - x.mean(axes, keepdims=True))


def largest(x: Array, axes: Shape) -> Array:
    """Of the values that share each mean, which is rounded at their size."""
    return np.broadcast_to(np.abs(x).max(axes, keepdims=True), x.shape)


def standardising(name: str, pooled: Pooled, default_axis: int, lowest_rank: int) -> Operator:
    """Subtracts a mean and divides by a deviation, both of the data itself."""

    def rule(measure: Callable[[Array, Shape], Array]) -> Callable[..., Array]:
        """`measure` gives what is divided by the deviation."""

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
            y, axes = pooled(x, checked_axis(axis, x.ndim), num_groups)
            y = measure(y, axes) / np.sqrt(y.var(axes, keepdims=True) + epsilon)
            return affine(y.reshape(x.shape), gamma, beta, axis, center, scale)

        return meaning

    def draw(d: Draft) -> Call:
        x = filled(d, FLOATS, range(lowest_rank, 6))
        if pooled is by_group:
            return draw_affine(d, x, 1, num_groups=divisor_of(d, x.shape[1]))
        return draw_affine(d, x, d.rng.choice([default_axis, -1, axis_of(d, x.rank)]))

    op = normalisation(
        name,
        rule(centred),
        params=(SAME,) * 3,
        draw=draw,
        magnitude=lambda x, *params, **attrs: rule(largest)(x, *map(np.abs, params), **attrs),
        stable=lambda x, *_, **attrs: squares_fit(x),
        precision="float32",
    )
    return op if pooled is by_group else lacking(op, "num_groups")


def l2_normalize(x: Array, *, eps: Epsilon, axis: Ints) -> Any:
    squares = np.square(x).sum(reduced_axes(x, axis, exclude=False), keepdims=True)
    return x / np.sqrt(np.maximum(squares, eps))


def draw_l2_normalize(d: Draft) -> Call:
    x = filled(d, ("float32",))
    return call(x, eps=d.rng.choice([1e-6, 1e-3, 1.0]), axis=axes_of(d, x.rank))


def lrn(
    x: Array,
    *,
    size: Annotated[int, Field(ge=1, le=255)] = 5,
    axis: Int = 1,
    bias: Annotated[float, Field(ge=1e-3, le=1e3)] = 2,
    alpha: Annotated[float, Field(ge=0, le=1e3)] = 1e-5,
    beta: Finite = 0.75,
) -> Any:
    require(x.ndim == 4 and axis in (1, 3), "it takes rank 4, with channels on axis 1 or 3")
    require(size % 2, "size must be odd")
    squares = ndimage.convolve1d(
        np.square(x, dtype="float64"), np.ones(size), axis, mode="constant"
    )
    return (x / (bias + alpha * squares / size) ** beta).astype(x.dtype)


def draw_lrn(d: Draft) -> Call:
    choices: dict[str, list[Any]] = {
        "size": [1, 3, 5],
        "axis": [1, 3],
        "bias": [0.5, 1.0],
        "alpha": [1e-2, 1.0],
        "beta": [0.5, 1.0],
    }
    attrs = {name: maybe(d, d.rng.choice(values), 0.8) for name, values in choices.items()}
    return call(filled(d, FLOATS, [4]), **attrs)


def dropout(x: Array, *, rate: Annotated[float, Field(ge=0, lt=1)] = 0.5) -> Array:
    return x


OPERATORS = [
    exponential("nn.softmax", special.softmax),
    exponential("nn.log_softmax", special.log_softmax),
    normalisation(
        "nn.batch_norm",
        batch_norm,
        params=(SAME,) * 5,
        draw=draw_batch_norm,
        magnitude=batch_norm_magnitude,
        precision="float32",
        spell=calling("relay.nn.batch_norm", suffix="[0]"),
        terms=lambda args, result: 4,
        weight=1.5,
    ),
    standardising("nn.layer_norm", by_layer, default_axis=-1, lowest_rank=1),
    standardising("nn.instance_norm", by_instance, default_axis=1, lowest_rank=3),
    standardising("nn.group_norm", by_group, default_axis=1, lowest_rank=2),
    normalisation(
        "nn.l2_normalize",
        l2_normalize,
        dtypes=("float32",),
        draw=draw_l2_normalize,
        stable=squares_fit,
    ),
    normalisation("nn.lrn", lrn, draw=draw_lrn, stable=squares_fit, precision="float32"),
    normalisation(
        "nn.dropout",
        dropout,
        draw=lambda d: call(d.tensor(FLOATS), rate=maybe(d, 0.25)),
        accuracy=Accuracy.EXACT,
        weight=0.3,
    ),
]
