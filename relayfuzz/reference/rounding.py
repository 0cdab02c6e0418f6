"""How rounding error arises at a node, and how it passes through.

`evaluate_exact`, `rounded` and `evaluate_discontinuous` each return the node's value. Its
`unjudged` marks the elements that rounding decides.
"""

import math
import sys
from collections.abc import Iterator

import numpy as np

from relayfuzz.operators.record import Accuracy, Reach
from relayfuzz.program.tensors import Array, float_limits, is_float
from relayfuzz.reference.blocks import LARGE, blockwise
from relayfuzz.reference.step import Step
from relayfuzz.reference.value import Value, distance

ULPS = {Accuracy.ARITHMETIC: 1.0, Accuracy.ROUNDED: 2.0, Accuracy.APPROXIMATE: 4.0}
LONG_SUM = 256
"""A sum of more terms rounds at the size of its partial sums: see `long_sum_magnitude`."""


def evaluate_exact(step: Step) -> Value:
    """Return the value of a node that moves or selects floats.

    Such a node passes on the errors of its arguments, and does not round.
    """
    exact = all(arg.exact for arg in step.args)
    cast_error = cast_error_of(step, exact=exact)
    has_cast_error = bool((cast_error > 0).any())
    cast_error[np.isinf(cast_error)] = 0  # An overflow is flagged, and its samples keep their sign.

    def sample(k: int) -> Array:
        args = (arg.centre if arg.exact else arg.sample(k) for arg in step.args)
        y = step.centre if exact else step.apply(args)
        return step.jittered(miscast, y, cast_error) if has_cast_error else y

    samples = tuple(map(sample, range(step.samples))) if has_cast_error or not exact else ()
    return Value(step.native.dtype.name, step.centre, np.asarray(False), samples, not samples)


def cast_error_of(step: Step, *, exact: bool) -> Array:
    """Return the error of holding the result of a node that only moves values in its own dtype.

    An attribute, such as a bound of 0.1, may not be representable there. A view has no attribute.
    """
    centre = step.centre
    if centre.size > LARGE and any(np.may_share_memory(centre, arg.centre) for arg in step.args):
        return np.zeros(())
    return blockwise(distance, centre, step.native if exact else centre.astype(step.native.dtype))


def miscast(jitter: Array, y: Array, cast_error: Array) -> Array:
    return np.asarray(y + 2 * cast_error * jitter)


def rounded(step: Step) -> Value:
    """Return the value of a node that rounds, with samples that perturb arguments and result.

    A correct implementation gives nearly the right result for nearly these arguments. Perturbing
    the arguments makes the tolerance grow with cancellation and ill conditioning. In a sum of n
    terms, independent errors grow as sqrt(n), and those of similar terms grow as n.
    """
    limits = float_limits(step.native.dtype)
    eps = max(float(limits.eps), float(np.finfo(step.op.precision).eps))
    tiny = float(limits.smallest_normal)
    floor = np.asarray(1.0 if step.op.accuracy is Accuracy.APPROXIMATE else 0.0)
    if step.op.magnitude:
        floor = np.maximum(floor, step.ask(step.op.magnitude, (arg.centre for arg in step.args)))
    if step.op.accuracy is Accuracy.ARITHMETIC and step.terms > LONG_SUM:
        floor = np.maximum(floor, long_sum_magnitude(step))
    ulps = ULPS[step.op.accuracy] + step.terms / 16
    shift = 2 * ulps if step.op.subtracts_mean else max(math.sqrt(step.terms) / 2, 1)

    def perturb(arg: Value, k: int) -> Array:
        x = arg.sample(k)
        if not is_float(x):
            return x
        return step.jittered(lambda jitter, x: x * (1 + eps * shift * jitter), x)

    def misround(jitter: Array, y: Array, floor: Array) -> Array:
        size = np.minimum(np.maximum(np.abs(y), floor), sys.float_info.max)  # -inf stays -inf.
        return np.asarray(y + (eps * ulps * size + tiny) * jitter)

    def sample(k: int) -> Array:
        return step.jittered(misround, step.apply(perturb(arg, k) for arg in step.args), floor)

    samples = tuple(sample(k) for k in range(step.samples))
    return Value(step.native.dtype.name, step.centre, np.asarray(False), samples, is_exact(step))


def long_sum_magnitude(step: Step) -> Array:
    """Return the size at which a long sum rounds, if its terms are added one by one.

    Attention has both of the bad cases. Runs of terms of one sign carry the partial sums far above
    the total, and after a few large terms many small ones are lost whole.
    """
    runs, large_terms = result_for(step, np.abs) / 8, 2 * np.sqrt(result_for(step, np.square))
    return np.asarray(np.maximum(np.maximum(runs, large_terms), 4 * np.abs(step.centre)))


def is_exact(step: Step) -> bool:
    """Return whether the node is a sum or product of whole numbers that fit the mantissa.

    Such a node does not round.
    """
    if step.op.accuracy is not Accuracy.ARITHMETIC or not all(arg.exact for arg in step.args):
        return False
    if any(arg.depth >= 2 for arg in step.args):
        return False  # TVM may factor a formula such as x*x + x*y - y*y, at irrational roots.
    if step.op.reach is not Reach.ELEMENT and len(step.args) > 1:
        return False  # To fold a scale into its weights, TVM may divide an earlier bias by it.
    factors = [np.asarray(v) for v in step.node.attrs.values() if isinstance(v, float)]
    operands = [step.centre, *(np.asarray(a.centre, "float64") for a in step.args), *factors]
    limit = 2.0 ** (float_limits(step.native.dtype).nmant - 1)
    if not all(((x == np.rint(x)) & (np.abs(x) <= limit)).all() for x in operands):
        return False
    return bool((result_for(step, np.abs) <= limit).all())


def result_for(step: Step, change: np.ufunc) -> Array:
    """Return the size of the node's result, with this function applied to its float arguments."""
    centres = (arg.centre for arg in step.args)
    return np.asarray(np.abs(step.apply(change(x) if is_float(x) else x for x in centres)))


def evaluate_discontinuous(step: Step) -> Value:
    """Return the value of a discontinuous node.

    An element is exact if no arguments within their tolerances would change it, and is otherwise
    unjudged.
    """
    decided_by_rounding = np.zeros(step.native.shape, bool)
    if step.op.reach is not Reach.NONE and not all(arg.exact for arg in step.args):
        for y in map(step.apply, probes(step)):
            decided_by_rounding |= y.shape != step.centre.shape or y != step.centre
    return Value(step.native.dtype.name, step.centre, decided_by_rounding)


def probes(step: Step) -> Iterator[list[Array]]:
    """Yield arguments at the edges of their tolerances, and at the ties that lie within them."""

    def shift(arg: Value, direction: Array | int) -> Array:
        return arg.centre if arg.exact else np.asarray(arg.centre + direction * arg.tolerance)

    for first, rest in [(1, 1), (1, -1), (-1, 1), (-1, -1)]:
        yield [shift(arg, rest if i else first) for i, arg in enumerate(step.args)]
    if step.op.reach is not Reach.ELEMENT:
        for _ in range(step.samples):
            yield [shift(arg, np.sign(step.jitter(arg.centre))) for arg in step.args]

    # An equality holds at one point only, which the edges would miss.
    def snap(arg: Value, point: Array | float, slack: Array | float = 0.0) -> Array:
        if arg.exact:
            return arg.centre
        return np.where(np.abs(arg.centre - point) <= arg.tolerance + slack, point, arg.centre)

    for point in [0.0, *(v for v in step.node.attrs.values() if isinstance(v, int | float))]:
        yield [snap(arg, point) for arg in step.args]
    if step.op.reach is Reach.ELEMENT and len(step.args) == 2:
        a, b = step.args
        yield [snap(a, b.centre, b.tolerance), b.centre]
        yield [a.centre, snap(b, a.centre, a.tolerance)]
