"""Conversions into quantised values, out of them, and from one scale to another."""

from typing import Any, Literal

import numpy as np

from relayfuzz.frontends.native.operators.attributes import Int
from relayfuzz.frontends.native.operators.quantised.rounding import Unrounded, rounding
from relayfuzz.frontends.native.operators.quantised.scheme import (
    ANY_BYTE,
    BYTES,
    Scale,
    ZeroPoint,
    draw_side,
    to_real,
    to_steps,
    with_constants,
)
from relayfuzz.operators.draft import Call, Draft, call, maybe, nonempty_tensor
from relayfuzz.operators.record import Accuracy, Operator, Reach
from relayfuzz.operators.relay import BINDING_WITH_LET
from relayfuzz.program.tensors import Array

STORED = (*BYTES, "int16", "int32")
Stored = Literal["int8", "uint8", "int16", "int32"]

Scales = Scale | tuple[Scale, ...]
"""There is one scale for the tensor, or one for each channel."""
ZeroPoints = ZeroPoint | tuple[ZeroPoint, ...]


def far_from_overflow(x: Array, **attrs: Any) -> Array:
    return np.asarray(np.abs(x.astype("float64")) < 2**24)


def quantize(
    x: Array,
    *,
    output_scale: Scales,
    output_zero_point: ZeroPoints,
    axis: Int = -1,
    out_dtype: Stored = "int8",
) -> Unrounded:
    return to_steps(x, output_scale, output_zero_point, axis), out_dtype


def draw_quantize(d: Draft) -> Call:
    x, dtype = nonempty_tensor(d, ("float32",)), d.dtype(STORED)
    return call(x, **draw_side(d, "output_", dtype, x), out_dtype=dtype)


def dequantize(
    x: Array,
    *,
    input_scale: Scales,
    input_zero_point: ZeroPoints,
    axis: Int = -1,
    out_dtype: Literal["float16", "float32"] = "float32",
) -> Array:
    return to_real(x, input_scale, input_zero_point, axis).astype(out_dtype)


def draw_dequantize(d: Draft) -> Call:
    x = nonempty_tensor(d, STORED, within=ANY_BYTE)
    return call(x, **draw_side(d, "input_", x.dtype, x), out_dtype=maybe(d, "float16", 0.15))


def requantize(
    x: Array,
    *,
    input_scale: Scales,
    input_zero_point: ZeroPoints,
    output_scale: Scale,
    output_zero_point: ZeroPoint,
    axis: Int = -1,
    rounding: Literal["UPWARD", "TONEAREST"] | None = None,
    compute_dtype: Literal["int64", "float32", "float64"] | None = None,
    out_dtype: Stored = "int8",
) -> Unrounded:
    y = to_real(x, input_scale, input_zero_point, axis)
    return to_steps(y, output_scale, output_zero_point), out_dtype


def draw_requantize(d: Draft) -> Call:
    x, dtype = nonempty_tensor(d, STORED, within=ANY_BYTE), d.dtype(STORED)
    return call(
        x,
        **draw_side(d, "input_", x.dtype, x),
        **draw_side(d, "output_", dtype),
        rounding=d.rng.choice([None, "UPWARD", "TONEAREST"]),
        # In floats, its rounding is a long expression that is slow to compile.
        compute_dtype=d.rng.choices([None, "int64", "float32", "float64"], [6, 4, 1, 1])[0],
        out_dtype=dtype,
    )


OPERATORS = [
    rounding("qnn.quantize", quantize, dtypes=("float32",), draw=draw_quantize, frequency=0.4),
    rounding(
        "qnn.requantize",
        requantize,
        far_from_overflow,
        dtypes=STORED,
        draw=draw_requantize,
        frequency=0.3,
    ),
    Operator(
        name="qnn.dequantize",
        dtypes=STORED,
        meaning=dequantize,
        stable=far_from_overflow,
        draw=draw_dequantize,
        accuracy=Accuracy.ROUNDED,
        reach=Reach.ELEMENT,
        spell=with_constants("qnn.dequantize"),
        least_opt_level=1,
        incompatible_passes=BINDING_WITH_LET,
        frequency=0.4,
    ),
]
