"""Layers that normalise by a mean and a variance."""

from typing import Any

import numpy as np

from relayfuzz.frontends.onnx.operators.layers.parameters import (
    broadcasting_to,
    data,
    draw_outputs,
    image,
    optional,
    parameter,
    pick,
    rarely,
)
from relayfuzz.frontends.onnx.operators.layers.recording import along, layer
from relayfuzz.frontends.onnx.operators.layers.standardising import Standardisation, standardisation
from relayfuzz.frontends.onnx.operators.operands import (
    POSITIVE,
    call_with,
    has_attribute,
    opset_of,
    option,
)
from relayfuzz.frontends.onnx.record import OUTPUTS
from relayfuzz.operators.axes import checked_axes, checked_axis
from relayfuzz.operators.draft import (
    NOT_SCALAR,
    Call,
    Draft,
    Draw,
    axes_of,
    axis_of,
    call,
    coin_flip,
    divisor_of,
    maybe,
    nonempty_tensor,
)
from relayfuzz.program.tensors import Array, Shape, require

VARIANCE_EPSILON = 1e-18
"""MeanVarianceNormalization has no epsilon, but ONNX's function for it adds this one's root."""


def draw_epsilon(d: Draft) -> Any:
    return maybe(d, pick(d, 1e-3, 0.25, 0.5), 0.4)


def per_channel(x: Array, *vectors: Array) -> list[Array]:
    require(all(v.shape == x.shape[1:2] for v in vectors), "each parameter needs a value a channel")
    return [along(vector, 1, x.ndim) for vector in vectors]


def by_batch(x: Array, scale: Array, bias: Array, epsilon: float) -> Standardisation:
    scale, bias = per_channel(x, scale, bias)
    return Standardisation(x, (0, *range(2, x.ndim)), epsilon, scale, bias)


def is_training(opset: int, training_mode: int = 0, is_test: int = 1, **attrs: Any) -> bool:
    return bool(training_mode if opset >= 14 else attrs.get(OUTPUTS, 1) > 1 or not is_test)


def batch_norm(x: Array, *vectors: Array, epsilon: float, momentum: float, **attrs: Any) -> Any:
    if is_training(**attrs):
        batch = by_batch(x, vectors[0], vectors[1], epsilon)
        pairs = zip(
            vectors[2:], current := (batch.mean.ravel(), batch.variance.ravel()), strict=True
        )
        running = (old * momentum + new * (1 - momentum) for old, new in pairs)
        return batch.result, *running, *current
    scale, bias, mean, variance = per_channel(x, *vectors) if attrs.get("spatial", 1) else vectors
    return (x - mean) * (scale / np.sqrt(variance + epsilon)) + bias


def batch_norm_magnitude(x: Array, *vectors: Array, **attrs: Any) -> Any:
    """Return the size of the terms of x * a + b, as which it may be computed. They may cancel."""
    scale, bias, mean, variance = map(np.abs, vectors)
    if not is_training(**attrs):
        return batch_norm(np.abs(x), scale, bias, -mean, variance, **attrs)
    batch = by_batch(x, scale, bias, attrs["epsilon"])
    statistics = mean + batch.mean_magnitude.ravel(), variance + batch.variance_magnitude.ravel()
    return batch.magnitude, *statistics, *statistics


def batch_norm_stable(x: Array, scale: Array, bias: Array, *_: Array, **attrs: Any) -> Any:
    """Return the stable channels. Training is not specified in full before opset 14."""
    if not is_training(**attrs):
        return True
    channels = by_batch(x, scale, bias, attrs["epsilon"]).is_stable(x.dtype) & (
        attrs["opset"] >= 14
    )
    return channels, *[channels.ravel()] * 4


def draw_batch_norm(d: Draft) -> Call:
    op = "BatchNormalization"
    x = data(d, op, range(2, 6))
    may_mix = x.dtype == "float16" and coin_flip(d)
    affine, statistics = (
        pick(d, x.dtype, "float32") if may_mix and opset_of(d) >= since else x.dtype
        for since in (15, 14)
    )
    channels, trains = x.shape[1:2], has_attribute(d, op, "training_mode") and coin_flip(d, 0.2)
    return call(
        x,
        *(parameter(d, dtype, channels) for dtype in (affine, affine, statistics)),
        parameter(d, statistics, channels, POSITIVE),
        epsilon=draw_epsilon(d),
        momentum=maybe(d, pick(d, 0.5, 0.99), 0.3),
        training_mode=1 if trains else option(d, op, "training_mode", 0, chance=0.2),
        **{OUTPUTS: 3 if trains else None},
    )


def by_instance(x: Array, *vectors: Array, epsilon: float, **_: Any) -> Standardisation:
    require(x.ndim > 2, "it needs a spatial axis")
    scale, bias = per_channel(x, *vectors)
    return Standardisation(x, tuple(range(2, x.ndim)), epsilon, scale, bias)


def by_group(
    x: Array, *vectors: Array, num_groups: int, epsilon: float, **_: Any
) -> Standardisation:
    require(num_groups > 0 and x.shape[1] % num_groups == 0, "num_groups must divide the channels")
    scale, bias = per_channel(x, *vectors)
    return Standardisation(x.reshape(len(x), num_groups, -1), (2,), epsilon, scale, bias, x.shape)


def channel_draw(op: str) -> Draw:
    def draw(d: Draft) -> Call:
        has_groups = has_attribute(d, op, "num_groups")
        x = data(d, op, range(2, 6)) if has_groups else image(d, op)
        return call(
            x,
            *(parameter(d, x.dtype, x.shape[1:2]) for _ in range(2)),
            epsilon=draw_epsilon(d),
            num_groups=divisor_of(d, x.shape[1]) if has_groups else None,
            stash_type=option(d, op, "stash_type", "float32", chance=0.2),
        )

    return draw


def trailing_axes(x: Array, axis: int) -> Shape:
    return tuple(range(checked_axis(axis, x.ndim), x.ndim))


def by_layer(
    x: Array, scale: Array, bias: Array | None = None, *, axis: int, epsilon: float, **_: Any
) -> Standardisation:
    return Standardisation(x, trailing_axes(x, axis), epsilon, scale, 0.0 if bias is None else bias)


def by_root_mean_square(
    x: Array, scale: Array, *, axis: int, epsilon: float, **_: Any
) -> Standardisation:
    return Standardisation(x, trailing_axes(x, axis), epsilon, scale, is_centred=False)


def trailing_draw(op: str, *, is_centred: bool) -> Draw:
    def draw(d: Draft) -> Call:
        x = data(d, op, NOT_SCALAR)
        axis = maybe(d, axis_of(d, x.rank))
        whole = x.shape[-1 if axis is None else axis :]
        scale, bias = (broadcasting_to(d, whole) if coin_flip(d, 0.1) else whole for _ in range(2))
        return call_with(
            x,
            parameter(d, x.dtype, scale),
            optional(d, x.dtype, bias, chance=0.7 * is_centred),
            axis=axis,
            epsilon=draw_epsilon(d),
            stash_type=rarely(d, "float32"),
            **(draw_outputs(d, 3) if is_centred and coin_flip(d, 0.4) else {}),
        )

    return draw


def by_axes(x: Array, *, axes: Shape, **_: Any) -> Standardisation:
    return Standardisation(x, checked_axes(axes, x.ndim), VARIANCE_EPSILON)


def draw_mean_variance(d: Draft) -> Call:
    x = nonempty_tensor(d, ("float32",))  # ONNX's inference refuses its other dtypes.
    return call(x, axes=None if x.rank == 4 and coin_flip(d) else axes_of(d, x.rank))


OPERATORS = [
    layer(
        "BatchNormalization",
        batch_norm,
        draw_batch_norm,
        magnitude=batch_norm_magnitude,
        stable=batch_norm_stable,
        terms=lambda args, result: 4,
        frequency=1.5,
    ),
    standardisation("InstanceNormalization", by_instance, channel_draw("InstanceNormalization")),
    standardisation("GroupNormalization", by_group, channel_draw("GroupNormalization")),
    standardisation(
        "LayerNormalization",
        by_layer,
        trailing_draw("LayerNormalization", is_centred=True),
        frequency=1.5,
    ),
    standardisation(
        "RMSNormalization", by_root_mean_square, trailing_draw("RMSNormalization", is_centred=False)
    ),
    standardisation("MeanVarianceNormalization", by_axes, draw_mean_variance, frequency=0.5),
]
