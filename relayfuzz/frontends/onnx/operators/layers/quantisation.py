"""Conversions into quantised values, and out of them."""

import math
from typing import Any

import numpy as np

from relayfuzz.frontends.onnx.operators.layers.parameters import data, fixed, parameter, pick
from relayfuzz.frontends.onnx.operators.layers.recording import along, layer
from relayfuzz.frontends.onnx.operators.operands import (
    allowed,
    call_with,
    has_attribute,
    opset_of,
    option,
)
from relayfuzz.operators.axes import checked_axis
from relayfuzz.operators.draft import (
    NOT_SCALAR,
    RANKS,
    Bounds,
    Call,
    Draft,
    Rejected,
    Tensor,
    axis_of,
    call,
    coin_flip,
    maybe,
    with_extent,
)
from relayfuzz.operators.record import Accuracy
from relayfuzz.program.tensors import (
    FLOATS,
    Array,
    Shape,
    extremes,
    float_limits,
    is_float,
    require,
)

SCALES = (0.02, 0.9)
STORED = (-128, 255)
"""Bounds that give a byte any of its values."""


def saturate(steps: Array, dtype: Any) -> Array:
    return np.asarray(np.clip(np.nan_to_num(steps), *extremes(np.dtype(dtype).name)), dtype)


def clear_of_ties(steps: Array, zero_point: Any, dtype: Any, eps: float = 2.0**-23) -> Array:
    """Return where an error of a few times `eps` cannot change the step that a value rounds to."""
    blur = eps * (4 * np.abs(steps) + np.abs(zero_point) + 1)
    low, high = (saturate(np.round(steps + by) + zero_point, dtype) for by in (-blur, blur))
    return np.asarray(low == high)


def spread_over(
    x: Array, values: Array | None, axis: int = 1, block_size: int = 0, **_: Any
) -> Array:
    """Return the scale or the zero point of each element, in float64 and ready to broadcast."""
    values = np.zeros(()) if values is None else values.astype("float64")
    if values.size == 1:
        return values.reshape(())
    axis = checked_axis(axis, x.ndim)
    if block_size:
        return values.take(np.arange(x.shape[axis]) // block_size, axis)
    require(values.shape == (x.shape[axis],), "it needs one value, or one for each along the axis")
    return along(values, axis, x.ndim)


def stored_dtype(zero_point: Array | None, output_dtype: str | None = None, **_: Any) -> Any:
    return output_dtype or ("uint8" if zero_point is None else zero_point.dtype)


def quantize(x: Array, scale: Array, zero_point: Array | None = None, **attrs: Any) -> Array:
    steps = np.round(x / spread_over(x, scale, **attrs)) + spread_over(x, zero_point, **attrs)
    return saturate(steps, stored_dtype(zero_point, **attrs))


def quantize_stable(x: Array, scale: Array, zero_point: Array | None = None, **attrs: Any) -> Array:
    """Return the elements that are clear of a tie, or exactly on one, which goes to the even step.

    A quotient is exact if the scale is a power of two.
    """
    step = spread_over(x, scale, **attrs)
    steps, zero = x / step, spread_over(x, zero_point, **attrs)
    dtypes = ["float32", attrs.get("precision"), *(y.dtype for y in (x, scale) if is_float(y))]
    eps = max(float(float_limits(dtype).eps) for dtype in dtypes if dtype is not None)
    is_exact = (
        (np.frexp(step)[0] == 0.5)
        & (steps * 2 % 1 == 0)
        & (np.abs(steps) + np.abs(zero) < 0.25 / eps)
    )
    is_clear = clear_of_ties(steps, zero, stored_dtype(zero_point, **attrs), eps)
    return np.asarray(
        (is_clear | is_exact) & (step > 0) & (np.abs(steps) < 2**30) & is_float(scale)
    )


def dequantize(x: Array, scale: Array, zero_point: Array | None = None, **attrs: Any) -> Array:
    return np.asarray((x - spread_over(x, zero_point, **attrs)) * spread_over(x, scale, **attrs))


def has_no_zero_point_for_int32(
    x: Array, scale: Array, zero_point: Array | None = None, **_: Any
) -> bool:
    return x.dtype != "int32" or zero_point is None or not zero_point.any()


def draw_granularity(d: Draft, op: str, x: Tensor) -> tuple[Shape, dict[str, Any]]:
    """Return the shape of a scale for the tensor, an axis or blocks, and its attributes."""
    if x.rank < 2 or not has_attribute(d, op, "axis") or coin_flip(d):
        return (), {}
    axis = maybe(d, axis_of(d, x.rank), 0.7)
    extent = x.shape[1 if axis is None else axis]
    if block := option(d, op, "block_size", 2, 3, chance=0.1):
        shape = with_extent(x.shape, 1 if axis is None else axis, math.ceil(extent / block))
        return shape, {"axis": axis, "block_size": block}
    return (extent,), {"axis": axis}


def draw_scale(d: Draft, dtype: str, shape: Shape = (), within: Bounds = SCALES) -> Tensor:
    """Return a scale, often a power of two, by which ties are exact."""
    if coin_flip(d, 0.3):
        return fixed(
            d, np.reshape(d.rng.choices([0.125, 0.5, 2.0], k=math.prod(shape)), shape), dtype
        )
    return parameter(d, dtype, shape, within)


def draw_zero_point(d: Draft, dtype: str, shape: Shape = ()) -> Tensor:
    bounds = (-20, 20) if dtype.startswith("int") else pick(d, (0, 20), (100, 150))
    return parameter(d, dtype, shape, bounds)


def draw_quantize(d: Draft) -> Call:
    op = "QuantizeLinear"
    x = data(d, op, RANKS)
    if x.dtype not in FLOATS and 19 <= opset_of(d) < 23:  # The scale would be an integer too.
        raise Rejected
    shape, attrs = draw_granularity(d, op, x)
    scale = draw_scale(d, x.dtype if x.dtype in FLOATS and opset_of(d) >= 19 else "float32", shape)
    dtype = d.dtype(allowed(d, op, 2))
    zero_point = draw_zero_point(d, dtype, shape) if coin_flip(d, 0.8) else None
    named = option(d, op, "output_dtype", dtype, chance=0.1 if zero_point else 0.7)
    return call_with(x, scale, zero_point, output_dtype=named, **attrs)


def draw_dequantize(d: Draft) -> Call:
    op = "DequantizeLinear"
    x = data(d, op, RANKS, pick(d, None, STORED))
    shape, attrs = draw_granularity(d, op, x)
    scale = draw_scale(d, d.dtype(allowed(d, op, 1)), shape)
    has_zero_point = x.dtype != "int32" and coin_flip(d, 0.8)
    zero_point = draw_zero_point(d, x.dtype, shape) if has_zero_point else None
    named = option(d, op, "output_dtype", scale.dtype, "float16", chance=0.3)
    return call_with(x, scale, zero_point, output_dtype=named, **attrs)


def dynamic_scheme(x: Array) -> tuple[Array, Array]:
    """Return the scale that spans the data and zero, and the zero point before it is rounded."""
    low, high = np.float64(x.min(initial=0)), np.float64(x.max(initial=0))
    scale = (high - low) / 255
    return np.asarray(scale), np.asarray(-low / scale)


def dynamic_quantize(x: Array, **_: Any) -> tuple[Array, ...]:
    scale, zero = dynamic_scheme(x)
    zero_point = saturate(np.round(zero), "uint8")
    return quantize(x, scale, zero_point), scale, zero_point


def dynamic_quantize_stable(x: Array, **_: Any) -> tuple[Array, ...]:
    """Return each output's stable elements. Data that is all zero has no specified scale."""
    scale, zero = dynamic_scheme(x)
    is_usable = np.asarray((scale > 1e-30) & (scale < 1e30))
    is_clear = is_usable & clear_of_ties(zero, 0, "uint8")
    return is_clear & clear_of_ties(x / scale, np.round(zero), "uint8"), is_usable, is_clear


OPERATORS = [
    layer("QuantizeLinear", quantize, draw_quantize, Accuracy.JUMP, stable=quantize_stable),
    layer(
        "DequantizeLinear",
        dequantize,
        draw_dequantize,
        documented={"the zero point of int32 is 0": has_no_zero_point_for_int32},
        terms=lambda args, result: 1,
    ),
    layer(
        "DynamicQuantizeLinear",
        dynamic_quantize,
        lambda d: call(data(d, "DynamicQuantizeLinear", NOT_SCALAR)),
        stable=dynamic_quantize_stable,
        terms=lambda args, result: 1,
        frequency=0.6,
    ),
]
