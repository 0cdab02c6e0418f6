"""Convolutions and products of quantised values: the plain ones, once zero points are taken off."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from relayfuzz.frontends.onnx.operators.layers.convolution import conv, draw_filters
from relayfuzz.frontends.onnx.operators.layers.parameters import (
    data,
    fixed,
    image,
    optional,
    parameter,
    pick,
)
from relayfuzz.frontends.onnx.operators.layers.products import right_shape
from relayfuzz.frontends.onnx.operators.layers.quantisation import (
    STORED,
    clear_of_ties,
    draw_zero_point,
    saturate,
    spread_over,
)
from relayfuzz.frontends.onnx.operators.layers.recording import layer
from relayfuzz.frontends.onnx.operators.layers.windows import WINDOWED
from relayfuzz.frontends.onnx.operators.operands import allowed, call_with
from relayfuzz.frontends.onnx.record import OnnxOperator
from relayfuzz.operators.draft import NOT_SCALAR, Call, Draft, Draw, Tensor, coin_flip
from relayfuzz.operators.record import Accuracy, Reach
from relayfuzz.program.tensors import Array, Shape, float_limits

BYTES = ("int8", "uint8")
STEPPED: dict[str, Any] = {"accuracy": Accuracy.JUMP, "reach": Reach.WHOLE, "frequency": 0.6}


def conv_integer(
    x: Array,
    weight: Array,
    x_zero: Array | None = None,
    weight_zero: Array | None = None,
    bias: Array | None = None,
    **attrs: Any,
) -> Array:
    """Return the sums in float64, which holds them exactly and is fast."""
    return conv(
        x - spread_over(x, x_zero), weight - spread_over(weight, weight_zero, 0), bias, **attrs
    )


def for_factor(x: Array, values: Array | None, axis: int) -> Array:
    """Return a factor's scale or zero point, which may have a value for each row or column."""
    return (
        values.astype("float64")
        if values is not None and values.ndim > 1
        else spread_over(x, values, axis)
    )


def matmul_integer(
    a: Array, b: Array, a_zero: Array | None = None, b_zero: Array | None = None, **_: Any
) -> Array:
    return np.asarray((a - for_factor(a, a_zero, -2)) @ (b - for_factor(b, b_zero, -1)))


def conv_steps(*inputs: Array, **attrs: Any) -> Array:
    x, x_scale, x_zero, weight, weight_scale, weight_zero, scale, _, *bias = inputs
    y = conv_integer(x, weight, x_zero, weight_zero, *bias, **attrs)
    return np.asarray(y * spread_over(y, weight_scale) * x_scale.item() / scale.item())


def matmul_steps(*inputs: Array, **attrs: Any) -> Array:
    a, a_scale, a_zero, b, b_scale, b_zero, scale, _ = inputs
    y = matmul_integer(a, b, a_zero, b_zero) * for_factor(a, a_scale, -2)
    return np.asarray(y * for_factor(b, b_scale, -1) / scale.item())


def requantising(name: str, steps: Callable[..., Array], draw: Draw, **more: Any) -> OnnxOperator:
    """Return a record, given the result in units of its scale. A tie may go either way."""

    def compute(*inputs: Array, **attrs: Any) -> Array:
        return saturate(np.round(steps(*inputs, **attrs)) + inputs[7].item(), inputs[7].dtype)

    def stable(*inputs: Array, **attrs: Any) -> Array:
        # A fixed-point multiplier may round twice.
        eps = max(float(float_limits(inputs[6].dtype).eps), 2.0**-20)
        is_clear = clear_of_ties(steps(*inputs, **attrs), inputs[7].item(), inputs[7].dtype, eps)
        scales = (inputs[position].astype("float64") for position in (1, 4, 6))
        return np.asarray(is_clear & all(((x > 1e-9) & (x < 1e9)).all() for x in scales))

    return layer(name, compute, draw, stable=stable, **STEPPED, **more)


def draw_bytes(d: Draft, like: Tensor, shape: Shape) -> Tensor:
    return parameter(d, pick(d, like.dtype, *BYTES), shape, STORED)


def per_channel(d: Draft, channels: int) -> Shape:
    return (channels,) if coin_flip(d, 0.3) else ()


def with_zero_points(d: Draft, x: Tensor, weight: Tensor, shape: Shape, **attrs: Any) -> Call:
    first = draw_zero_point(d, x.dtype) if coin_flip(d, 0.7) else None
    second = draw_zero_point(d, weight.dtype, shape) if coin_flip(d, 0.6) else None
    return call_with(x, weight, first, second, **attrs)


def draw_conv_integer(d: Draft) -> Call:
    x = image(d, "ConvInteger", STORED)
    shape, attrs = draw_filters(d, "ConvInteger", x)
    return with_zero_points(d, x, draw_bytes(d, x, shape), per_channel(d, shape[0]), **attrs)


def draw_factors(d: Draft, op: str) -> tuple[Tensor, Tensor, Shape]:
    """Return two factors, and the shape of the second one's scale and zero point."""
    x = data(d, op, NOT_SCALAR, STORED)
    weight = draw_bytes(d, x, right_shape(d, x.shape))
    return x, weight, per_channel(d, weight.shape[1]) if weight.rank == 2 else ()


def draw_schemes(
    d: Draft, x: Tensor, weight: Tensor, shape: Shape, terms: int, real: str
) -> list[Tensor]:
    """Return the factors and each scale and zero point, such that the result seldom saturates."""
    x_scale, weight_scale = d.rng.uniform(0.01, 0.1), d.rng.uniform(0.005, 0.05)
    scales = np.reshape(
        [weight_scale * d.rng.uniform(0.5, 1) for _ in range(math.prod(shape))], shape
    )
    scale = x_scale * weight_scale * math.sqrt(terms) * d.rng.uniform(60, 250)
    return [
        *(x, fixed(d, x_scale, real), draw_zero_point(d, x.dtype)),
        *(weight, fixed(d, scales, real), draw_zero_point(d, weight.dtype, shape)),
        *(fixed(d, scale, real), draw_zero_point(d, pick(d, x.dtype, x.dtype, *BYTES))),
    ]


def draw_qlinear_conv(d: Draft) -> Call:
    x = image(d, "QLinearConv", STORED)
    shape, attrs = draw_filters(d, "QLinearConv", x)
    weight, terms = draw_bytes(d, x, shape), math.prod(shape[1:])
    inputs = draw_schemes(d, x, weight, per_channel(d, shape[0]), terms, "float32")
    return call_with(*inputs, optional(d, "int32", shape[:1], (-4000, 4000)), **attrs)


def draw_qlinear_matmul(d: Draft) -> Call:
    x, weight, shape = draw_factors(d, "QLinearMatMul")
    real = d.dtype(allowed(d, "QLinearMatMul", 1))
    return call_with(*draw_schemes(d, x, weight, shape, x.shape[-1], real))


def integer_product(
    name: str, compute: Callable[..., Array], draw: Draw, **more: Any
) -> OnnxOperator:
    def fits(*inputs: Array | None, **attrs: Any) -> Array:
        return np.asarray(np.abs(compute(*inputs, **attrs)) < 2**31)

    return layer(name, compute, draw, stable=fits, **STEPPED, **more)


OPERATORS = [
    integer_product("ConvInteger", conv_integer, draw_conv_integer, **WINDOWED),
    integer_product(
        "MatMulInteger",
        matmul_integer,
        lambda d: with_zero_points(d, *draw_factors(d, "MatMulInteger")),
    ),
    requantising("QLinearConv", conv_steps, draw_qlinear_conv, **WINDOWED),
    requantising("QLinearMatMul", matmul_steps, draw_qlinear_matmul),
]
