"""Follows an attention mask, whose huge negative terms are meant to vanish in a softmax.

An element is *sunk* if it is so far below zero that a kernel may have rounded it to -inf. It is not
judged. But a result that is the same for -inf as for the sunk value itself carries no doubt.
"""

import math

import numpy as np

from relayfuzz.operators.record import Accuracy, Reach
from relayfuzz.program.tensors import Array, extremes, is_float
from relayfuzz.reference.blocks import blockwise
from relayfuzz.reference.step import Step
from relayfuzz.reference.value import Unjudged, Value, distance

MILDEST_MASK = -10_000.0
"""The highest factor by which models turn zeros and ones into terms that a softmax ignores."""


def huge_in(dtype: str) -> float:
    """Return the size above which a product of two values may overflow in this dtype."""
    return math.sqrt(extremes(dtype)[1])


def builds_mask(step: Step) -> bool:
    """Return whether the node multiplies zeros and ones by a large negative factor.

    That is exact, and stays so if TVM distributes the factor over `1 - mask`.
    """
    if not is_simple_arithmetic(step) or not all(arg.exact for arg in step.args):
        return False
    numbers = (np.asarray(v) for v in step.node.attrs.values() if isinstance(v, int | float))
    first, *others = (arg.centre for arg in step.args)
    return any(
        (factor <= MILDEST_MASK).all()
        and ((mask == 0) | (mask == 1)).all()
        and (step.centre == mask * factor).all()
        and (step.centre == step.native).all()
        for other in others or numbers
        for mask, factor in ((first, other), (other, first))
    )


def is_simple_arithmetic(step: Step) -> bool:
    """Return whether the node is a sum or a product, which has no intermediate value."""
    op = step.op
    return op.accuracy is Accuracy.ARITHMETIC and op.reach is Reach.ELEMENT and len(step.args) <= 2


def sunk_arguments(step: Step) -> list[Array] | None:
    """Return a mask of each argument's sunk elements, if there are some that the node can take."""
    if not is_float(step.native):
        return None
    if step.op.accuracy is Accuracy.EXACT:  # It overflows nothing, so a given value stays judged.
        masks = [arg.has(Unjudged.SUNK) for arg in step.args]
    elif step.op.takes_mask or is_simple_arithmetic(step):
        limit = -huge_in(step.native.dtype.name)
        masks = [arg.has(Unjudged.SUNK) | lies_below(arg, limit) for arg in step.args]
    else:
        return None
    return masks if any(mask.any() for mask in masks) else None


def lies_below(value: Value, limit: float) -> Array:
    """Return a mask of the elements that are below the limit in every sample."""
    if not is_float(value.centre) or value.extremes[0] >= limit:
        return np.asarray(False)
    below = value.centre < limit
    for sample in value.samples:
        below &= sample < limit
    return np.asarray(below)


def flags_after(step: Step, value: Value, sunk: list[Array]) -> Array:
    """Return the result's `Unjudged` flags, from what it would be with -inf for sunk arguments."""
    overflowed = step.apply(
        np.where(mask, -np.inf, arg.centre) if mask.any() else arg.centre
        for arg, mask in zip(step.args, sunk, strict=True)
    )

    def flags(y: Array, centre: Array, tolerance: Array, is_low: Array) -> Array:
        has_moved = ~(distance(y, centre) <= tolerance) * np.uint8(Unjudged.UNSURE)
        return np.where(is_low & (y == -np.inf), np.uint8(Unjudged.SUNK), has_moved)

    is_low = lies_below(value, -huge_in(value.dtype))
    return blockwise(flags, overflowed, value.centre, value.tolerance, is_low, dtype="uint8")
