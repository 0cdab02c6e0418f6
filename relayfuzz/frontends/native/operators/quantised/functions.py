"""Arithmetic, concatenation and lookup tables, which work on the real values and then round."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import special

from relayfuzz.frontends.native.operators.attributes import Int
from relayfuzz.frontends.native.operators.quantised.rounding import (
    Unrounded,
    clear_of_ties,
    rounding,
)
from relayfuzz.frontends.native.operators.quantised.scheme import (
    ANY_BYTE,
    BYTES,
    Scale,
    ZeroPoint,
    draw_scale,
    draw_side,
    draw_zero_point,
    to_real,
    to_steps,
)
from relayfuzz.frontends.native.operators.shapes.joining import concatenate
from relayfuzz.operators.draft import Call, Draft, call, nonempty_tensor
from relayfuzz.operators.record import SAME, Operator, Reach
from relayfuzz.program.tensors import Array


def arithmetic(name: str, combine: np.ufunc) -> Operator:
    def unrounded(
        x: Array,
        y: Array,
        *,
        lhs_scale: Scale,
        lhs_zero_point: ZeroPoint,
        rhs_scale: Scale,
        rhs_zero_point: ZeroPoint,
        output_scale: Scale,
        output_zero_point: ZeroPoint,
    ) -> Unrounded:
        z = combine(to_real(x, lhs_scale, lhs_zero_point), to_real(y, rhs_scale, rhs_zero_point))
        return to_steps(z, output_scale, output_zero_point), x.dtype.name

    def in_either_order(x: Array, y: Array, **attrs: Any) -> Any:
        """Return where the result is the same if the terms are rounded before they are added."""
        a, b = (
            to_real(z, attrs[f"{side}_scale"], attrs[f"{side}_zero_point"]) / attrs["output_scale"]
            for z, side in [(x, "lhs"), (y, "rhs")]
        )
        alike = combine(np.round(a), np.round(b)) == np.round(combine(a, b))
        clear = clear_of_ties(a, "int32") & clear_of_ties(b, "int32")
        return combine is np.multiply or alike & clear

    def draw(d: Draft) -> Call:
        x = nonempty_tensor(d, BYTES, within=ANY_BYTE)
        attrs: dict[str, Any] = {}
        for side in ("lhs_", "rhs_", "output_"):
            attrs |= draw_side(d, side, x.dtype)
        if combine is not np.multiply:  # One term is whole, so the order of rounding is moot.
            scale = attrs["output_scale"] * d.rng.choice([1, 2])
            attrs[d.rng.choice(["lhs_scale", "rhs_scale"])] = scale
        return call(x, d.partner(x, within=ANY_BYTE), **attrs)

    return rounding(name, unrounded, in_either_order, argument_dtypes=(SAME, SAME), draw=draw)


def lookup_table(
    name: str, function: Callable[[Array], Any], *, positive: bool = False
) -> Operator:
    def unrounded(
        x: Array,
        *,
        scale: Scale,
        zero_point: ZeroPoint,
        output_scale: Scale,
        output_zero_point: ZeroPoint,
    ) -> Unrounded:
        y = np.asarray(function(to_real(x, scale, zero_point)))
        return to_steps(y, output_scale, output_zero_point), x.dtype.name

    def draw(d: Draft) -> Call:
        x = nonempty_tensor(d, BYTES, within=(1, 255) if positive else ANY_BYTE)
        zero_point = 0 if positive else draw_zero_point(d, x.dtype)
        scale = d.rng.choice([0.013, 0.031])
        return call(x, scale=scale, zero_point=zero_point, **draw_side(d, "output_", x.dtype))

    # Each is a table of 256 entries, which takes two more compilations to fill.
    return rounding(name, unrounded, draw=draw, family="qnn.lookup", frequency=0.04)


def concatenate_real(
    *xs: Array,
    input_scales: tuple[Scale, ...],
    input_zero_points: tuple[ZeroPoint, ...],
    output_scale: Scale,
    output_zero_point: ZeroPoint,
    axis: Int,
) -> Unrounded:
    sides = zip(xs, input_scales, input_zero_points, strict=True)
    y = concatenate(*(to_real(*side) for side in sides), axis=axis)
    return to_steps(y, output_scale, output_zero_point), xs[0].dtype.name


def draw_concatenate(d: Draft) -> Call:
    x = nonempty_tensor(d, BYTES, within=ANY_BYTE)
    xs = [x, *(d.tensor_of_type(x.dtype, x.shape, ANY_BYTE) for _ in range(d.rng.randint(1, 2)))]
    return call(
        *xs,
        input_scales=tuple(draw_scale(d) for _ in xs),
        input_zero_points=tuple(draw_zero_point(d, x.dtype) for _ in xs),
        **draw_side(d, "output_", x.dtype),
        axis=d.rng.randrange(x.rank),
    )


OPERATORS = [
    arithmetic("qnn.add", np.add),
    arithmetic("qnn.subtract", np.subtract),
    arithmetic("qnn.mul", np.multiply),
    rounding(
        "qnn.concatenate",
        concatenate_real,
        draw=draw_concatenate,
        takes_list=True,
        reach=Reach.WHOLE,
    ),
    lookup_table("qnn.abs", np.abs),
    lookup_table("qnn.erf", special.erf),
    lookup_table("qnn.exp", np.exp),
    lookup_table("qnn.hardswish", lambda x: x * np.clip(x + 3, 0, 6) / 6),
    lookup_table("qnn.log", np.log, positive=True),
    lookup_table("qnn.rsqrt", lambda x: 1 / np.sqrt(x), positive=True),
    lookup_table("qnn.sigmoid", special.expit),
    lookup_table("qnn.sqrt", np.sqrt, positive=True),
    lookup_table("qnn.tanh", np.tanh),
]
