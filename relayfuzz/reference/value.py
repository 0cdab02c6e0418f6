"""What the reference knows of one tensor."""

from dataclasses import dataclass
from enum import IntFlag
from functools import cached_property

import numpy as np

from relayfuzz.program.tensors import Array, is_float

MARGIN = 2.0
"""A few samples sample the rounding error; they do not bound it."""


class Unjudged(IntFlag):
    """Why an element cannot be judged. A result inherits every doubt that reaches it."""

    NONE = 0
    UNSURE = 1
    """Rounding decides it, or it depends on NaN."""
    UNDEFINED = 2
    """It depends on an operator outside its defined domain."""


@dataclass(frozen=True, eq=False)
class Value:
    dtype: str
    centre: Array
    """The right value. Floats are held in float64, whatever their dtype."""
    unjudged: Array
    samples: tuple[Array, ...] = ()
    """The value computed again and again, with other rounding errors at each node."""
    exact: bool = True
    """Whether `centre` must be met to the bit.

    An exact sum still has samples, since TVM may reassociate it with a later, inexact one.
    """
    left_domain: str | None = None
    """How this very node left its domain, if it did."""
    dynamic: bool = False
    """Whether it follows from a result whose shape depends on values."""

    @staticmethod
    def given(x: Array) -> "Value":
        return Value(x.dtype.name, widened(x), np.isnan(x) * np.uint8(Unjudged.UNSURE))

    @cached_property
    def native(self) -> Array:
        with np.errstate(all="ignore"):
            return self.centre.astype(self.dtype)

    @cached_property
    def tolerance(self) -> Array:
        """How far from `centre` each element may lie."""
        spread = np.zeros(self.centre.shape)
        if not self.exact:
            for sample in self.samples:
                np.maximum(spread, distance(sample, self.centre), out=spread)
            spread *= MARGIN
        return spread

    @cached_property
    def has_collapsed(self) -> bool:
        """It has several elements, and they are all equal."""
        return self.centre.size > 1 and bool((self.centre == self.centre.flat[0]).all())

    @property
    def judged(self) -> Array:
        return np.asarray(self.unjudged == Unjudged.NONE)

    @property
    def undefined(self) -> Array:
        """Where nothing but an undefined operation could make engines differ."""
        return np.asarray(self.unjudged == Unjudged.UNDEFINED)

    def sample(self, index: int) -> Array:
        return self.samples[index] if self.samples else self.centre

    def has_type_of(self, x: Array) -> bool:
        return x.shape == self.centre.shape and x.dtype == self.dtype

    def rejects(self, actual: Array) -> Array:
        """The judged elements at which a tensor of the right type is wrong."""
        if not is_float(actual):
            return np.asarray(self.judged & (actual != self.centre))
        return np.asarray(self.judged & ~(distance(actual, self.centre) <= self.tolerance))

    def parts(self, one: Array, other: Array) -> Array:
        """The elements at which two results differ by more than rounding explains."""
        if not is_float(one):
            return np.asarray(one != other)
        apart = distance(one, other) > 2 * self.tolerance
        return np.asarray(apart | (np.isnan(one) != np.isnan(other)))


def widened(x: Array) -> Array:
    return x.astype("float64", copy=False) if is_float(x) else x


def distance(a: Array, b: Array) -> Array:
    """Zero between equal infinities."""
    with np.errstate(all="ignore"):
        apart = np.asarray(np.subtract(a, b, dtype="float64"))
    np.abs(apart, out=apart)[a == b] = 0
    return apart
