"""Quantised layers: the plain layer in int32, once the zero points are taken off."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from relayfuzz.frontends.native.operators.attributes import Positive, without_attributes
from relayfuzz.frontends.native.operators.convolution import convolution, transposed_convolution
from relayfuzz.frontends.native.operators.matmul import dense, draw_weights, matmul_with_transposes
from relayfuzz.frontends.native.operators.quantised.scheme import (
    ANY_BYTE,
    BYTES,
    Scale,
    ZeroPoint,
    draw_side,
    with_constants,
)
from relayfuzz.operators.draft import Call, Draft, Draw, call, coin_flip, nonempty_tensor
from relayfuzz.operators.record import Accuracy, Operator, Reach
from relayfuzz.operators.relay import BINDING_WITH_LET
from relayfuzz.program.tensors import Array, extremes, require

MOST_TERMS = 2**13
"""A sum of this many products of two bytes, each less a zero point, cannot overflow int32."""


def layer(
    name: str,
    plain: Callable[..., Array],
    draw_plain: Draw,
    attributes: Mapping[str, Any],
    sides: tuple[str, str] = ("input_", "kernel_"),
) -> Operator:
    own = {
        f"{side}{key}": kind
        for side in sides
        for key, kind in [("scale", Scale), ("zero_point", ZeroPoint)]
    }

    def subtract_zero_point(x: Array, zero_point: int) -> Array:
        lowest, highest = extremes(x.dtype.name)
        require(lowest <= zero_point <= highest, f"zero point {zero_point} does not fit {x.dtype}")
        return np.asarray(x.astype("int32") - zero_point)

    def meaning(x: Array, weight: Array, **attrs: Any) -> Array:
        require(attrs.keys() >= own.keys(), f"it needs {', '.join(own)}")
        pairs = zip((x, weight), sides, strict=True)
        args = [subtract_zero_point(arg, attrs[f"{side}zero_point"]) for arg, side in pairs]
        return plain(*args, **{key: value for key, value in attrs.items() if key not in own})

    def draw(d: Draft) -> Call:
        drawn = draw_plain(d)
        x, weight = drawn.args
        weight = (d.weights if coin_flip(d, 0.8) else d.tensor_of_type)(
            d.dtype(BYTES), weight.shape, ANY_BYTE
        )
        attrs = draw_side(d, sides[0], x.dtype) | draw_side(d, sides[1], weight.dtype)
        return call(x, weight, **attrs, **{k: v for k, v in drawn.attrs.items() if k in attributes})

    return Operator(
        name=name,
        dtypes=BYTES,
        argument_dtypes=(BYTES, BYTES),
        meaning=meaning,
        stable=lambda x, weight, **attrs: weight.size <= MOST_TERMS,
        draw=draw,
        accuracy=Accuracy.EXACT,
        reach=Reach.WHOLE,
        attributes={**attributes, **own},
        spell=with_constants(name),
        least_opt_level=1,
        incompatible_passes=BINDING_WITH_LET,
        frequency=0.2,
    )


def convolution_layer(name: str, plain: Operator) -> Operator:
    def meaning(x: Array, weight: Array, **attrs: Any) -> Array:
        require(attrs.get("data_layout") != "HWCN", "the layout must be NCHW or NHWC")
        return np.asarray(plain.meaning(x, weight, **attrs))

    record = layer(
        name, meaning, plain.draw, without_attributes(plain, "out_dtype").attribute_types
    )
    return replace(record, implied=plain.implied)


def dense_with_units(x: Array, weight: Array, *, units: int) -> Array:
    return dense(x, weight, units=units)


def draw_dense(d: Draft) -> Call:
    x, units = nonempty_tensor(d, BYTES, [2], ANY_BYTE), d.rng.choice([1, 2, 3, 4, 16, 17])
    return call(x, draw_weights(d, x, (units, x.shape[1])), units=units)


def draw_batch_matmul(d: Draft) -> Call:
    x = nonempty_tensor(d, BYTES, [3], ANY_BYTE)
    return call(x, draw_weights(d, x, (x.shape[0], d.rng.randint(1, 5), x.shape[2])))


OPERATORS = [
    convolution_layer("qnn.conv2d", convolution(2, BYTES)),
    convolution_layer("qnn.conv2d_transpose", transposed_convolution(2, BYTES)),
    layer("qnn.dense", dense_with_units, draw_dense, {"units": Positive}),
    layer(
        "qnn.batch_matmul",
        matmul_with_transposes("nn.batch_matmul", rank=3, b_by_default=True).meaning,
        draw_batch_matmul,
        {},
        sides=("x_", "y_"),
    ),
]
