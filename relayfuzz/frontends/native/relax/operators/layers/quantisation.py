"""Conversion between real numbers and integers, by a scale and a zero point."""

from typing import Any, Literal

import numpy as np

from relayfuzz.frontends.native.operators.attributes import Int, align_to_axis
from relayfuzz.frontends.native.relax.sharing import own
from relayfuzz.operators.draft import Call, Draft, Tensor, axis_of, call, coin_flip, maybe
from relayfuzz.operators.record import SAME, Accuracy, Reach
from relayfuzz.program.tensors import Array, extremes

REALS = ("float16", "float32")
QUANTISED = ("int8", "uint8", "int16", "uint16")
ZERO_POINTS = (*QUANTISED, "int32", "uint32")


def aligned(x: Array, axis: int, *parameters: Array) -> list[Array]:
    """Return each parameter, a scalar or a vector along the axis, to broadcast with `x`."""
    return [(align_to_axis(p, x, axis) if p.ndim else p).astype("float64") for p in parameters]


def quantize(
    x: Array,
    scale: Array,
    zero_point: Array,
    *,
    axis: Int = -1,
    out_dtype: Literal["int8", "uint8", "int16", "uint16"] = "int8",
) -> Array:
    scale, zero_point = aligned(x, axis, scale, zero_point)
    steps = np.nan_to_num(np.round(x / scale) + zero_point)
    return np.asarray(np.clip(steps, *extremes(out_dtype)), out_dtype)


def quantize_stable(x: Array, scale: Array, zero_point: Array, **attrs: Any) -> Array:
    """Return the elements that stay the same if the quotient and the sum round in the dtype.

    The direction in which a half is rounded is not documented, so this leaves out the ties too.
    """
    eps = max(float(np.finfo(real.dtype).eps) for real in (x, scale))
    step, zero = aligned(x, attrs.get("axis", -1), scale, zero_point)
    low, high = (
        quantize(x.astype("float64") * (1 + side * 2 * eps), scale, zero_point, **attrs)
        for side in (-1, 1)
    )
    is_saturated = np.abs(x / step + zero) > 2**17
    sum_is_exact = np.abs(x / step) + np.abs(zero) < 1 / eps
    return np.asarray((low == high) & (sum_is_exact | is_saturated))


def dequantize(
    x: Array,
    scale: Array,
    zero_point: Array,
    *,
    axis: Int = -1,
    out_dtype: Literal["float16", "float32"] = "float32",
) -> Array:
    dtype = "float64" if scale.dtype == "float64" else out_dtype
    scale, zero_point = aligned(x, axis, scale, zero_point)
    return np.asarray(np.clip(scale * (x - zero_point), *extremes(out_dtype)), dtype)


def difference_fits(x: Array, scale: Array, zero_point: Array, **attrs: Any) -> Array:
    """Return the elements whose distance from the zero point fits 32 bits."""
    (zero,) = aligned(x, attrs.get("axis", -1), zero_point)
    return np.asarray((np.abs(x - zero) < 2**31) & (zero < 2**31))


def draw_parameters(d: Draft, x: Tensor, real: str, integer: str, **attrs: Any) -> Call:
    """Return a call with a scale and a zero point, for the whole tensor or for each channel."""
    axis = axis_of(d, x.rank) if x.rank and coin_flip(d) else None
    draw = d.weights if coin_flip(d, 0.7) else d.tensor_of_type
    scales, zeros = (() if axis is None or coin_flip(d, 0.2) else (x.shape[axis],) for _ in "sz")
    real = d.rng.choices([real, d.rng.choice(REALS)], [5, 1])[0]
    integer = d.rng.choices([integer, "int32", d.rng.choice(ZERO_POINTS)], [3, 2, 1])[0]
    scale, zero_point = draw(real, scales, (0.03125, 1.5)), draw(integer, zeros, (-20, 100))
    return call(x, scale, zero_point, axis=axis, **attrs)


def draw_quantize(d: Draft) -> Call:
    x, dtype = d.tensor(REALS), maybe(d, d.rng.choice(QUANTISED), 0.8)
    return draw_parameters(d, x, x.dtype, dtype or "int8", out_dtype=dtype)


def draw_dequantize(d: Draft) -> Call:
    x, dtype = d.tensor((*QUANTISED, "int32")), maybe(d, d.rng.choice(REALS))
    return draw_parameters(d, x, dtype or "float32", x.dtype, out_dtype=dtype)


OPERATORS = [
    own(
        "quantize",
        dtypes=REALS,
        argument_dtypes=(SAME, REALS, ZERO_POINTS),
        meaning=quantize,
        stable=quantize_stable,
        draw=draw_quantize,
        accuracy=Accuracy.JUMP,
        reach=Reach.WHOLE,
        frequency=0.5,
    ),
    own(
        "dequantize",
        dtypes=(*QUANTISED, "int32"),
        argument_dtypes=(SAME, REALS, ZERO_POINTS),
        meaning=dequantize,
        stable=difference_fits,
        draw=draw_dequantize,
        accuracy=Accuracy.ROUNDED,
        reach=Reach.WHOLE,
        terms=lambda args, result: 1,
        frequency=0.5,
    ),
]
