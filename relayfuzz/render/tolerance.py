"""The tolerance and the expected values with which repro.py checks an output."""

import math
from dataclasses import dataclass, replace
from decimal import ROUND_CEILING, Context, Decimal

import numpy as np

from relayfuzz.program.tensors import Array, is_bulky, is_float
from relayfuzz.reference.value import Value, distance


@dataclass(frozen=True, eq=False)
class Comparison:
    """A check that every right result passes."""

    expected: Array
    tolerance: float
    """One absolute tolerance for all elements."""
    judged: Array
    """A mask of the judged elements whose own tolerance is no larger."""

    def error_of(self, actual: Array) -> float:
        """Return how far the worst judged element is from its expected value."""
        errors = np.nan_to_num(distance(actual, self.expected), nan=np.inf, posinf=np.inf)
        return float(errors[self.judged].max(initial=0))


def comparison_for(expected: Value, actual: Array, *, rounds_values: bool) -> Comparison:
    """Return a comparison that `actual` fails, in numbers with as few digits as that allows."""
    if not is_float(actual) or expected.exact:
        return Comparison(expected.native, 0.0, expected.judged)
    allowed = expected.tolerance + distance(expected.native, expected.centre)
    errors = np.nan_to_num(distance(actual, expected.centre), nan=np.inf, posinf=np.inf)
    worst = np.where(expected.rejects(actual), errors - allowed, -np.inf).argmax()
    loosest = 2 * allowed[expected.judged].max()
    tolerance = float(
        f"{1.05 * max(min(loosest, errors.flat[worst] / 2), allowed.flat[worst]):.1e}"
    )
    judged = np.asarray(expected.judged & (allowed <= tolerance))
    full = Comparison(expected.native, tolerance, judged)
    if not 0 < tolerance < math.inf:
        return full
    values = full.expected
    if rounds_values and not is_bulky(values):
        values = rounded_values(full, actual)
    plain = replace(full, expected=values, tolerance=rounded_up(tolerance + full.error_of(values)))
    return plain if plain.error_of(actual) > 1.5 * plain.tolerance else full


@np.errstate(over="ignore")
def rounded_values(full: Comparison, actual: Array) -> Array:
    """Return the expected values without the digits that are small next to `actual`'s error."""
    x = full.expected
    largest = float(np.abs(x[full.judged & np.isfinite(x)]).max(initial=0))
    step = max(full.tolerance, min(full.error_of(actual) / 100, largest / 100))
    decimals = -math.floor(math.log10(step))
    return np.array([round(float(item), decimals) for item in x.flat], x.dtype).reshape(x.shape)


def rounded_up(number: float) -> float:
    """Return the least number of one significant digit that is no smaller."""
    return float(Context(prec=1, rounding=ROUND_CEILING).plus(Decimal(repr(number))))
