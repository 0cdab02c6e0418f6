"""Scales and zero points: their types, their meaning, their draws and their spelling."""

from collections.abc import Sequence
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from relayfuzz.frontends.native.operators.attributes import align_to_axis
from relayfuzz.operators.draft import Draft, Tensor, coin_flip
from relayfuzz.operators.spelling import Spelling, spell_call, spell_constant
from relayfuzz.program.graph import Attrs
from relayfuzz.program.tensors import Array, require

BYTES = ("int8", "uint8")
ANY_BYTE = (-128, 255)

Scale = Annotated[float, Field(ge=1e-4, le=1e4)]
ZeroPoint = Annotated[int, Field(ge=-128, le=255)]


def with_constants(name: str, takes_list: bool = False) -> Spelling:
    def constant(key: str, value: Any) -> Any:
        if key.endswith(("scales", "zero_points")):
            return [constant(key[:-1], each) for each in value]
        if key.endswith(("scale", "zero_point")):
            return spell_constant(value, "float32" if key.endswith("scale") else "int32")
        return value

    def spell(args: Sequence[str], attrs: Attrs) -> str:
        listed = [f"[{', '.join(args)}]"] if takes_list else args
        return spell_call(f"relay.{name}", listed, {k: constant(k, v) for k, v in attrs.items()})

    return spell


def per_channel(values: Any, x: Array, axis: int) -> Array:
    held = np.asarray(values, "float32").astype("float64")
    require(axis == -1 or 0 <= axis < x.ndim, "axis must be -1, or an axis counted from the front")
    return align_to_axis(held, x, axis) if held.ndim else held


def to_real(x: Array, scale: Any, zero_point: Any, axis: int = -1) -> Array:
    return np.asarray(per_channel(scale, x, axis) * (x - per_channel(zero_point, x, axis)))


def to_steps(y: Array, scale: Any, zero_point: Any, axis: int = -1) -> Array:
    return np.asarray(y / per_channel(scale, y, axis) + per_channel(zero_point, y, axis))


def draw_scale(d: Draft) -> float:
    """Draw a scale from a set whose ratios seldom put a whole number on a half."""
    return d.rng.choice([0.013, 0.031, 0.047, 0.11, 0.37, 1.0])


def draw_zero_point(d: Draft, dtype: str) -> int:
    return d.rng.choice([0, 0, 3, 20, *([128, 131] if dtype == "uint8" else [-1, -7])])


def draw_side(d: Draft, side: str, dtype: str, x: Tensor | None = None) -> dict[str, Any]:
    """Draw a scale and a zero point, or now and then one of each for each channel of `x`."""
    scale, zero_point = f"{side}scale", f"{side}zero_point"
    if x is None or not x.rank or coin_flip(d, 0.7):
        return {scale: draw_scale(d), zero_point: draw_zero_point(d, dtype)}
    axis = d.rng.randrange(-1, x.rank)
    channels = range(x.shape[axis])
    return {
        scale: tuple(draw_scale(d) for _ in channels),
        zero_point: tuple(draw_zero_point(d, dtype) for _ in channels),
        "axis": axis,
    }
