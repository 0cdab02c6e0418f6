"""Joining, splitting, reversing and repeating along an axis."""

import numpy as np

from relayfuzz.frontends.native.operators.attributes import Int, Positive, Positives, checked_axis
from relayfuzz.frontends.native.operators.shapes import joining
from relayfuzz.frontends.native.relax.sharing import MOVEMENT, adapted, shared
from relayfuzz.operators.draft import Call, Draft, call, coin_flip, maybe
from relayfuzz.operators.relax import Operand, relax_call
from relayfuzz.operators.spelling import Code
from relayfuzz.program.tensors import Array, require


def concat(*xs: Array, axis: Int | None = 0) -> Array:
    require(axis is not None or all(x.ndim == 1 for x in xs), "without an axis it takes vectors")
    return joining.concatenate(*xs, axis=axis or 0)


def write_concat(*xs: Operand, axis: int | None) -> Code:
    return relax_call("concat", xs, axis=Code(repr(axis)))  # None is not the default.


def split(
    x: Array, *, indices_or_sections: Positive | Positives, axis: Int = 0
) -> tuple[Array, ...]:
    """Split `x`. Where the sections do not divide the axis, the last one is the smaller."""
    cuts = indices_or_sections
    if isinstance(cuts, int):
        extent = x.shape[checked_axis(axis, x.ndim)]
        require(cuts <= extent, "there are more sections than elements")
        length = -(-extent // cuts)
        cuts = tuple(range(length, length * cuts, length))
    require(cuts, "it must make several parts")
    return joining.split(x, indices_or_sections=cuts, axis=axis)


def draw_split(d: Draft) -> Call:
    drawn = joining.draw_split(d)
    if drawn.attrs["indices_or_sections"] == 1 or coin_flip(d, 0.2):
        return call(*drawn.args, **{**drawn.attrs, "indices_or_sections": d.rng.randint(2, 3)})
    return drawn


def repeat(x: Array, *, repeats: Positive, axis: Int | None = None) -> Array:
    return joining.repeat(np.ravel(x) if axis is None else x, repeats=repeats, axis=axis or 0)


def draw_repeat(d: Draft) -> Call:
    drawn = joining.draw_repeat(d)
    axis = maybe(d, drawn.attrs["axis"], 0.8)
    return call(*drawn.args, repeats=drawn.attrs["repeats"], axis=axis)


OPERATORS = [
    shared("concatenate", "concat", meaning=concat, relax=write_concat),
    shared("stack", defaults={"axis": 0}),
    adapted("split", meaning=split, draw=draw_split, **MOVEMENT),
    shared("reverse", "flip"),
    shared("tile", renamed={"reps": "repeats"}),
    shared("repeat", meaning=repeat, draw=draw_repeat),
]
