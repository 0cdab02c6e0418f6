"""Which elements of a node's result cannot be judged."""

from dataclasses import replace

import numpy as np

from relayfuzz.operators.record import Accuracy, Reach
from relayfuzz.program.tensors import Array, bit_width, extremes, is_float, is_integer
from relayfuzz.reference.blocks import blockwise
from relayfuzz.reference.masking import huge_in
from relayfuzz.reference.rounding import rounded
from relayfuzz.reference.step import Step
from relayfuzz.reference.value import Unjudged, Value, distance

OVERFLOW = "integer overflow"
HARMLESS = (OVERFLOW, "cast")
"""The ways to leave the domain that give some value, and never a trap or an invalid access."""


def inherited(step: Step, *, takes_sunk: bool) -> Array:
    """Return the `Unjudged` flags that each element of the result inherits from the arguments."""
    unjudged = np.zeros(step.native.shape, "uint8")
    doubtful = Unjudged.UNSURE if takes_sunk else Unjudged.UNSURE | Unjudged.SUNK
    for flags, level in [(doubtful, Unjudged.UNSURE), (Unjudged.UNDEFINED, Unjudged.UNDEFINED)]:
        masks = [arg.has(flags) for arg in step.args]
        if any(mask.any() for mask in masks):
            unjudged = unjudged | propagate_masks(step, masks) * np.uint8(level)
    return unjudged


def propagate_masks(step: Step, masks: list[Array]) -> Array:
    """Return a mask of the result's elements that may depend on the masked argument elements."""
    if step.op.reach is Reach.NONE:  # Only the shape of a dynamic result may be in doubt.
        doubted = (arg for arg, mask in zip(step.args, masks, strict=True) if mask.any())
        return np.asarray(any(arg.dynamic for arg in doubted))
    masks = [np.broadcast_to(m, arg.centre.shape) for arg, m in zip(step.args, masks, strict=True)]
    if step.op.reach is Reach.ELEMENT:
        return np.asarray(np.logical_or.reduce(np.broadcast_arrays(*masks)))
    traceable = [is_float(arg.centre) or len(step.args) == 1 for arg in step.args]
    pairs = list(zip(masks, traceable, strict=True))
    if step.op.reach is Reach.TRACED and all(
        is_traceable or not mask.any() for mask, is_traceable in pairs
    ):
        traced = step.apply(
            np.where(mask, np.nan, 1.0) if is_traceable else arg.centre
            for arg, (mask, is_traceable) in zip(step.args, pairs, strict=True)
        )
        if is_float(traced):
            return np.asarray(np.isnan(traced))
    return np.asarray(True)


def unsure(step: Step, value: Value, sunk: list[Array] | None) -> Array:
    """Return a mask of the elements at which the reference cannot trust its own value.

    `sunk` marks the elements of the arguments whose size has been allowed for already.
    """
    if not is_float(value.centre):
        return np.asarray(value.centre != step.native)
    # Evaluation in the real dtype must be allowed, or float64 has changed the meaning.
    unreliable = out_of_tolerance(step, value, step.native, 4)
    if step.op.accuracy in (Accuracy.EXACT, Accuracy.JUMP):
        return np.asarray(unreliable | ~np.isfinite(value.tolerance))
    highest = extremes(value.dtype)[1]
    unreliable |= blockwise(
        lambda x, error: ~(np.abs(x) + error < highest), value.centre, value.tolerance, dtype="bool"
    )
    # An implementation may square its arguments or regroup its factors, and overflow on the way.
    huge = [exceeds(arg, huge_in(value.dtype)) for arg in step.args]
    if sunk:
        huge = [mask & ~allowed for mask, allowed in zip(huge, sunk, strict=True)]
    if any(mask.any() for mask in huge):
        unreliable |= propagate_masks(step, huge)
        # A kernel may multiply by zeros that only pad its data, and 0 * inf is NaN.
        if step.op.reach is not Reach.ELEMENT and len(step.args) > 1:
            unreliable |= any(np.isinf(arg.centre).any() for arg in step.args)
    return np.asarray(unreliable)


def disputed(step: Step, value: Value) -> Array:
    """Return a mask of the elements at which a second implementation gives another result."""
    ask, args = step.op.second_opinion, (arg.native for arg in step.args)
    if not ask or not (results := ask(*args, **step.node.attrs)):
        return np.asarray(False)
    other = results[step.node.item or 0]
    if not is_float(other):
        return np.asarray(other != step.native)
    return np.asarray((other != step.native) & out_of_tolerance(step, value, other))


def out_of_tolerance(step: Step, value: Value, result: Array, tolerances: float = 1) -> Array:
    """Return a mask of where the node's result in its real dtype is so many tolerances off.

    Among millions of elements, the samples of a few lie close to the centre by chance, and one
    such element would leave the rest of a model unjudged. So they get a second set of samples.
    """

    def is_far(x: Array, centre: Array, tolerance: Array) -> Array:
        return np.asarray(~(distance(x, centre) <= tolerances * tolerance))

    far = blockwise(is_far, result, value.centre, value.tolerance, dtype="bool")
    if value.exact or not far.any() or not (is_finite := np.isfinite(result))[far].any():
        return far
    far &= ~is_finite | (result != value.centre.astype(result.dtype))
    rounds = step.op.accuracy not in (Accuracy.EXACT, Accuracy.JUMP) and not step.op.nesting
    if far.any() and rounds:
        args = [replace(arg, samples=()) for arg in step.args]
        again = rounded(replace(step, args=args, noise=step.noise.spawn(1)[0]))
        far &= is_far(result, value.centre, again.tolerance)
    return far


def exceeds(value: Value, limit: float) -> Array:
    """Return a mask of the elements that are larger than the limit, or one False if none is."""
    low, high = value.extremes
    return np.asarray(max(-low, high) > limit and np.abs(value.centre.astype("float64")) > limit)


def unstable_mask(step: Step) -> Array:
    """Return a mask of the elements at which correct implementations may differ."""
    if step.op.stable is None:
        return np.asarray(False)
    return np.asarray(~step.ask(step.op.stable, (arg.native for arg in step.args)))


def undefined(step: Step) -> tuple[str | None, Array]:
    """Return how the node leaves its defined domain, or None, and a mask of where it does."""
    for reason, where in [
        (step.op.family or step.op.name, outside_domain),
        (OVERFLOW, overflowing),
    ]:
        if (mask := where(step)).any():
            return reason, mask
    return None, np.asarray(False)


def outside_domain(step: Step) -> Array:
    """Return a mask of the elements whose arguments may be outside the operator's domain."""
    deciding = (a for a in step.args if step.op.accuracy is Accuracy.JUMP or not is_float(a.centre))
    if step.op.dynamic and any(arg.unjudged.any() or not arg.exact for arg in deciding):
        return np.asarray(True)  # Not even the shape of the result is known.
    if step.op.defined is None:
        return np.asarray(False)
    edges = [
        [arg.native if arg.exact else arg.centre + side * arg.tolerance for arg in step.args]
        for side in (-1, 1)
    ]
    low, high = (step.ask(step.op.defined, args) for args in edges)
    outside = ~(low & high)
    # An unknown divisor or index may be anything, so it may be outside the domain.
    if any(is_integer(arg.centre) and arg.unjudged.any() for arg in step.args[1:]):
        outside = np.asarray(True)
    return np.broadcast_to(outside, step.native.shape)


def overflowing(step: Step) -> Array:
    """Return a mask of where integer arithmetic wrapped, found by redoing it in floats."""
    arithmetic = step.op.accuracy is Accuracy.ARITHMETIC and is_integer(step.native)
    if not arithmetic or any(is_float(arg.centre) for arg in step.args):
        return np.asarray(False)
    floats = [arg.centre.astype("float64") for arg in step.args]
    estimate = step.apply(floats)
    if not is_float(estimate):  # A cast, which wraps by definition.
        return np.asarray(False)
    wrapped = ~(np.abs(estimate - step.native) < 2.0 ** (bit_width(step.native) - 1))
    if step.op.reach is not Reach.ELEMENT:  # A partial sum may overflow though the total fits.
        wrapped |= step.apply(map(np.abs, floats)) > extremes(step.native.dtype.name)[1]
    return np.asarray(wrapped)
