"""How rounding error arises at a node, and how it passes through.

Each function gives the node's value. Its `unjudged` marks the elements that rounding decides.
"""

import math
from collections.abc import Iterator

import numpy as np

from relayfuzz.operators.record import Accuracy, Reach
from relayfuzz.program.tensors import Array, is_float
from relayfuzz.reference.step import Step
from relayfuzz.reference.value import Value, distance

ULPS = {Accuracy.ARITHMETIC: 1.0, Accuracy.ROUNDED: 2.0, Accuracy.APPROXIMATE: 4.0}


def passing_through(step: Step) -> Value:
    """An operator that moves or selects floats hands on their errors, and adds none."""
    exact = all(arg.exact for arg in step.args)
    # An attribute, such as a bound of 0.1, may not be representable in the dtype.
    slip = distance(step.centre, step.native) if exact else distance_to_native(step)
    slips = bool((slip > 0).any())

    def sample(k: int) -> Array:
        args = (arg.centre if arg.exact else arg.sample(k) for arg in step.args)
        y = step.centre if exact else step.apply(args)
        return np.asarray(y + 2 * slip * step.jitter(y)) if slips else y

    samples = tuple(map(sample, range(step.samples))) if slips or not exact else ()
    return Value(step.native.dtype.name, step.centre, np.asarray(False), samples, not samples)


def distance_to_native(step: Step) -> Array:
    return distance(step.centre, step.centre.astype(step.native.dtype))


def rounded(step: Step) -> Value:
    """A sound implementation gives nearly the right result for nearly these arguments.

    Disturbing the arguments makes the tolerance grow with cancellation and ill conditioning. In a
    sum of n terms, independent errors add up as sqrt(n), and those of like terms in step with n.
    """
    limits = np.finfo(step.native.dtype)
    eps = max(float(limits.eps), float(np.finfo(step.op.precision).eps))
    tiny = float(limits.smallest_normal)
    floor = np.asarray(1.0 if step.op.accuracy is Accuracy.APPROXIMATE else 0.0)
    if step.op.magnitude:
        floor = np.maximum(floor, step.ask(step.op.magnitude, (arg.centre for arg in step.args)))
    ulps = ULPS[step.op.accuracy] + step.terms / 16

    def disturbed(arg: Value, k: int) -> Array:
        x = arg.sample(k)
        if not is_float(x):
            return x
        return np.asarray(x * (1 + eps * max(math.sqrt(step.terms) / 2, 1) * step.jitter(x)))

    def sample(k: int) -> Array:
        y = step.apply(disturbed(arg, k) for arg in step.args)
        return np.asarray(y + (eps * ulps * np.maximum(np.abs(y), floor) + tiny) * step.jitter(y))

    samples = tuple(sample(k) for k in range(step.samples))
    return Value(step.native.dtype.name, step.centre, np.asarray(False), samples, is_exact(step))


def is_exact(step: Step) -> bool:
    """Sums and products of whole numbers do not round while they fit the mantissa."""
    if step.op.accuracy is not Accuracy.ARITHMETIC or not all(arg.exact for arg in step.args):
        return False
    if step.op.reach is not Reach.ELEMENT and len(step.args) > 1:
        return False  # To fold a scale into its weights, TVM may divide an earlier bias by it.
    factors = [np.asarray(v) for v in step.node.attrs.values() if isinstance(v, float)]
    operands = [arg.centre.astype("float64") for arg in step.args] + factors
    limit = 2.0 ** (np.finfo(step.native.dtype).nmant - 1)
    if not all(((x % 1 == 0) & (np.abs(x) <= limit)).all() for x in [*operands, step.centre]):
        return False
    largest = step.apply(np.abs(x) if is_float(x) else x for x in (a.centre for a in step.args))
    return bool((np.abs(largest) <= limit).all())


def jumping(step: Step) -> Value:
    """A discontinuous result is exact wherever no allowed argument would change it."""
    decided_by_rounding = np.zeros(step.native.shape, bool)
    if not all(arg.exact for arg in step.args):
        for args in probes(step):
            decided_by_rounding |= step.apply(args) != step.centre
    return Value(step.native.dtype.name, step.centre, decided_by_rounding)


def probes(step: Step) -> Iterator[list[Array]]:
    """Arguments at the edges of their tolerances, and at the ties that lie within them."""

    def moved(arg: Value, direction: Array | int) -> Array:
        return arg.centre if arg.exact else np.asarray(arg.centre + direction * arg.tolerance)

    for first, rest in [(1, 1), (1, -1), (-1, 1), (-1, -1)]:
        yield [moved(arg, rest if i else first) for i, arg in enumerate(step.args)]
    if step.op.reach is not Reach.ELEMENT:
        for _ in range(step.samples):
            yield [moved(arg, np.sign(step.jitter(arg.centre))) for arg in step.args]

    # An equality holds at one point only, which the edges would miss.
    def snapped(arg: Value, point: Array | float, slack: Array | float = 0.0) -> Array:
        if arg.exact:
            return arg.centre
        return np.where(np.abs(arg.centre - point) <= arg.tolerance + slack, point, arg.centre)

    for point in [0.0, *(v for v in step.node.attrs.values() if isinstance(v, int | float))]:
        yield [snapped(arg, point) for arg in step.args]
    if step.op.reach is Reach.ELEMENT and len(step.args) == 2:
        a, b = step.args
        yield [snapped(a, b.centre, b.tolerance), b.centre]
        yield [a.centre, snapped(b, a.centre, a.tolerance)]
