"""Normalisation by a mean and a variance, or by a root mean square."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from relayfuzz.frontends.native.operators import normalisation as relay
from relayfuzz.frontends.native.operators.attributes import (
    Epsilon,
    Int,
    Ints,
    Positive,
    checked_axes,
    checked_axis,
)
from relayfuzz.frontends.native.operators.normalisation import (
    apply_affine,
    largest_magnitude,
    subtract_mean,
)
from relayfuzz.frontends.native.operators.reductions import squares_fit
from relayfuzz.frontends.native.relax.sharing import own, shared
from relayfuzz.operators.draft import (
    Call,
    Draft,
    Draw,
    Tensor,
    call,
    coin_flip,
    divisor_of,
    maybe,
    nonempty_tensor,
)
from relayfuzz.operators.record import SAME, Accuracy, Operator, Reach
from relayfuzz.program.tensors import FLOATS, Array, Shape, require

Measure = Callable[[Array, Shape], Array]
"""What is divided by the deviation: the distance from the mean, or the size at which it rounds."""


def standardise(measure: Measure, x: Array, axes: Shape, epsilon: float) -> Array:
    require(x.size, "there is nothing to normalise")
    return np.asarray(measure(x, axes) / np.sqrt(x.var(axes, keepdims=True) + epsilon))


def normalised_axes(axes: int | Shape, rank: int, channel_axis: int | None = None) -> Shape:
    """Return the axes counted from the front, or raise if they are out of range or order."""
    checked = checked_axes((axes,) if isinstance(axes, int) else axes, rank)
    require(checked and list(checked) == sorted(checked), "give one or more axes, in order")
    require(channel_axis not in checked, "the axes must leave out the channels")
    return checked


def align_to_axes(weight: Array, x: Array, axes: Shape) -> Array:
    """Return the weight reshaped to broadcast along these axes of `x`."""
    needed = tuple(x.shape[axis] for axis in axes)
    require(weight.shape == needed, f"a weight of shape {list(needed)} is needed")
    return weight.reshape([n if axis in axes else 1 for axis, n in enumerate(x.shape)])


def batch_norm(
    measure: Measure,
    x: Array,
    gamma: Array,
    beta: Array,
    moving_mean: Array,
    moving_var: Array,
    *,
    axis: Int,
    epsilon: Epsilon = 1e-5,
    center: bool = True,
    scale: bool = True,
    momentum: Annotated[float, Field(ge=0, le=1)] = 0.1,
    training: bool = True,
) -> tuple[Array, Array, Array]:
    """Return the normalised data, and the moving mean and variance that the next batch gets."""
    affine: dict[str, Any] = {"axis": axis, "center": center, "scale": scale}
    inference = relay.batch_norm if measure is subtract_mean else relay.batch_norm_magnitude
    y = inference(x, gamma, beta, moving_mean, moving_var, epsilon=epsilon, **affine)
    if not training:
        return y, moving_mean, moving_var
    require(x.ndim > 1, "training needs an axis besides the channels")
    others = tuple(a for a in range(x.ndim) if a != axis % x.ndim)
    y = apply_affine(standardise(measure, x, others, epsilon), gamma, beta, **affine)
    if measure is subtract_mean:
        mean, variance = x.mean(others), x.var(others)
    else:
        mean, variance = np.abs(x).max(others), np.abs(x).max(others) * x.std(others)
    pairs = (moving_mean, mean), (moving_var, variance)
    mean, variance = (momentum * old + (1 - momentum) * new for old, new in pairs)
    return y, mean, variance


def draw_batch_norm(d: Draft) -> Call:
    drawn = relay.draw_batch_norm(d)
    if coin_flip(d, 0.6):
        return call(*drawn.args, **drawn.attrs, training=False)
    momentum = d.rng.choices([0.5, None, 0.0, 0.875], [12, 1, 1, 1])[0]
    return call(*drawn.args, **drawn.attrs, momentum=momentum, training=maybe(d, True))


def layer_norm(
    measure: Measure,
    x: Array,
    gamma: Array,
    beta: Array,
    *,
    axes: Int | Ints,
    epsilon: Epsilon = 1e-5,
    center: bool = True,
    scale: bool = True,
) -> Array:
    axes = normalised_axes(axes, x.ndim)
    gamma, beta = align_to_axes(gamma, x, axes), align_to_axes(beta, x, axes)
    y = standardise(measure, x, axes, epsilon)
    return np.asarray(y * (gamma if scale else 1) + (beta if center else 0))


def group_norm(
    measure: Measure,
    x: Array,
    gamma: Array,
    beta: Array,
    *,
    num_groups: Positive,
    channel_axis: Int,
    axes: Int | Ints,
    epsilon: Epsilon = 1e-5,
    center: bool = True,
    scale: bool = True,
) -> Array:
    channel = checked_axis(channel_axis, x.ndim)
    require(x.shape[channel] % num_groups == 0, "num_groups does not divide the channels")
    grouped = x.reshape(*x.shape[:channel], num_groups, -1, *x.shape[channel + 1 :])
    others = (axis + (axis > channel) for axis in normalised_axes(axes, x.ndim, channel))
    y = standardise(measure, grouped, (channel + 1, *others), epsilon).reshape(x.shape)
    return apply_affine(y, gamma, beta, channel, center, scale)


def instance_norm(
    measure: Measure,
    x: Array,
    gamma: Array,
    beta: Array,
    *,
    channel_axis: Int,
    axes: Int | Ints,
    epsilon: Epsilon = 1e-5,
    center: bool = True,
    scale: bool = True,
) -> Array:
    channel = checked_axis(channel_axis, x.ndim)
    y = standardise(measure, x, normalised_axes(axes, x.ndim, channel), epsilon)
    return apply_affine(y, gamma, beta, channel, center, scale)


def rms_norm(x: Array, weight: Array, *, axes: Int | Ints = -1, epsilon: Epsilon = 1e-5) -> Array:
    axes = normalised_axes(axes, x.ndim)
    require(x.size, "there is nothing to normalise")
    root = np.sqrt(np.square(x).mean(axes, keepdims=True) + epsilon)
    return np.asarray(x / root * align_to_axes(weight, x, axes))


def draw_axes(d: Draft, x: Tensor, usual: Sequence[int], allowed: Sequence[int]) -> Shape:
    """Draw the usual axes or, less often, any of those allowed. They are in order."""
    others = sorted(d.rng.sample(allowed, d.rng.randint(1, len(allowed))))
    from_the_end = coin_flip(d, 0.4)
    return tuple(axis - x.rank * from_the_end for axis in (usual if coin_flip(d, 0.8) else others))


def draw_parameters(d: Draft, x: Tensor, shape: Shape, count: int = 2, **attrs: Any) -> Call:
    """Return a call with `count` parameters of this shape: a scale and then, if two, an offset."""
    parameters = [d.tensor_of_type(x.dtype, shape, (-2, 2)) for _ in range(count)]
    if count == 2:
        attrs |= {"center": maybe(d, False, 0.05), "scale": maybe(d, False, 0.05)}
    return call(x, *parameters, epsilon=maybe(d, d.rng.choice([1e-3, 0.25])), **attrs)


def draw_over_layer(d: Draft, count: int) -> Call:
    x = nonempty_tensor(d, FLOATS, range(2 if coin_flip(d, 0.9) else 1, 6))
    first = d.rng.choice([x.rank - 1, x.rank - 1, min(1, x.rank - 1)])
    axes = draw_axes(d, x, range(first, x.rank), range(x.rank))
    shape = tuple(x.shape[axis] for axis in axes)
    return draw_parameters(d, x, shape, count, axes=-1 if axes == (-1,) else axes)


def draw_over_channels(d: Draft, grouped: bool) -> Call:
    x = nonempty_tensor(d, FLOATS, range(3, 6))
    channel = d.rng.choice([1, 1, 1, -1, x.rank - 1, d.rng.randrange(x.rank)])
    others = [axis for axis in range(x.rank) if axis != channel % x.rank]
    attrs: dict[str, Any] = {"channel_axis": channel, "axes": draw_axes(d, x, others[1:], others)}
    groups = divisor_of(d, x.shape[channel]) if grouped else None
    return draw_parameters(d, x, (x.shape[channel],), num_groups=groups, **attrs)


def measured(layer: Callable[..., Any]) -> dict[str, Any]:
    """Return the meaning and magnitude of a layer whose first argument is a `Measure`."""

    def magnitude(x: Array, *parameters: Array, **attrs: Any) -> Any:
        return layer(largest_magnitude, x, *map(np.abs, parameters), **attrs)

    return {"meaning": partial(layer, subtract_mean), "magnitude": magnitude}


def normalisation(name: str, draw: Draw, arguments: int = 3, **more: Any) -> Operator:
    return own(
        name,
        dtypes=FLOATS,
        argument_dtypes=(SAME,) * arguments,
        draw=draw,
        stable=lambda x, *_, **attrs: squares_fit(x),
        accuracy=Accuracy.ROUNDED,
        reach=Reach.TRACED,
        precision="float32",
        frequency=0.6,
        **more,
    )


OPERATORS = [
    shared(
        "nn.batch_norm",
        draw=draw_batch_norm,
        stable=lambda x, *_, training=True, **attrs: not training or squares_fit(x),
        terms=lambda args, result: 4 + args[0].size // max(args[1].size, 1),
        from_relay=lambda attrs: {"axis": 1, **attrs, "training": False},
        relay_item=0,
        **measured(batch_norm),
    ),
    normalisation(
        "nn.layer_norm",
        partial(draw_over_layer, count=2),
        terms=lambda args, result: args[1].size,
        **measured(layer_norm),
    ),
    normalisation(
        "nn.rms_norm",
        partial(draw_over_layer, count=1),
        arguments=2,
        meaning=rms_norm,
        terms=lambda args, result: args[1].size,
    ),
    normalisation(
        "nn.group_norm", partial(draw_over_channels, grouped=True), **measured(group_norm)
    ),
    normalisation(
        "nn.instance_norm", partial(draw_over_channels, grouped=False), **measured(instance_norm)
    ),
]
