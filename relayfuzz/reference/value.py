"""What the reference knows of one tensor."""

from dataclasses import dataclass, replace
from enum import IntFlag
from functools import cached_property
from typing import Any

import numpy as np

from relayfuzz.program.tensors import Array, is_float
from relayfuzz.reference.blocks import blockwise

MARGIN = 2.0
"""The factor on the samples' spread. A few samples estimate the rounding error, not bound it."""


class Unjudged(IntFlag):
    """Why an element cannot be judged. A result inherits the flags of all that it depends on."""

    NONE = 0
    UNSURE = 1
    """Rounding decides the element, or it depends on NaN."""
    UNDEFINED = 2
    """The element depends on an operator outside its defined domain."""
    SUNK = 4
    """The element is hugely negative, and may have overflowed to -inf: see `masking`."""


@dataclass(frozen=True, eq=False)
class Value:
    """The right value of a tensor, with what sets each element's tolerance."""

    dtype: str
    centre: Array
    """The right value. Floats are held in float64, whatever their dtype."""
    unjudged: Array
    """The `Unjudged` flags of each element."""
    samples: tuple[Array, ...] = ()
    """The value computed several times, with different random rounding errors at each node."""
    exact: bool = True
    """Whether `centre` must be met to the bit.

    An exact sum still has samples, since TVM may reassociate it with a later, inexact one.
    """
    left_domain: str | None = None
    """How the node itself left its operator's domain, if it did."""
    dynamic: bool = False
    """Whether the value is, or is computed from, a result whose shape depends on values."""
    depth: int = 0
    """The length of the longest run of sums and products that ends with this value."""

    @staticmethod
    def given(x: Array) -> "Value":
        """Return the value of an input or constant, which is exact. Its NaNs are unjudged."""
        value = Value(x.dtype.name, widened(x), np.isnan(x) * np.uint8(Unjudged.UNSURE))
        value.__dict__["native"] = x  # A weight may be too large to copy lightly.
        return value

    def flagged(self, unjudged: Array, **changes: Any) -> "Value":
        """Return the value with these flags in place of its own, and all that it has cached."""
        value = replace(self, unjudged=np.asarray(unjudged, "uint8"), **changes)
        value.__dict__.update(self.__dict__ | value.__dict__)
        return value

    @cached_property
    def native(self) -> Array:
        """The right value in the tensor's own dtype."""
        with np.errstate(all="ignore"):
            return self.centre.astype(self.dtype)

    @cached_property
    def tolerance(self) -> Array:
        """How far from `centre` each element may lie."""
        if self.exact:
            return np.zeros(self.centre.shape)
        return blockwise(tolerance_from, self.centre, *self.samples)

    @cached_property
    def extremes(self) -> tuple[float, float]:
        """The lowest and the highest of zero and the elements that are not NaN."""
        low, high = (f.reduce(self.centre, None, initial=0) for f in (np.fmin, np.fmax))
        return float(low), float(high)

    @cached_property
    def has_collapsed(self) -> bool:
        """Whether the tensor has several elements, and they are all equal."""
        return self.centre.size > 1 and bool((self.centre == self.centre.flat[0]).all())

    @property
    def judged(self) -> Array:
        return np.asarray(self.unjudged == Unjudged.NONE)

    @property
    def undefined(self) -> Array:
        """A mask of the elements at which only undefined behaviour could make engines differ."""
        return np.asarray(self.unjudged == Unjudged.UNDEFINED)

    def has(self, flags: Unjudged) -> Array:
        """Return a mask of the elements with any of these flags, or one False if none has any."""
        return np.asarray(self.unjudged.any() and (self.unjudged & flags.value).astype(bool))

    def sample(self, index: int) -> Array:
        return self.samples[index] if self.samples else self.centre

    def has_type_of(self, x: Array) -> bool:
        return x.shape == self.centre.shape and x.dtype == self.dtype

    def rejects(self, actual: Array) -> Array:
        """Return a mask of the judged elements at which a tensor of the right type is wrong."""
        if not is_float(actual):
            return np.asarray(self.judged & (actual != self.centre))
        return np.asarray(self.judged & ~(distance(actual, self.centre) <= self.tolerance))

    def differs_between(self, one: Array, other: Array) -> Array:
        """Return a mask of the elements at which two results differ by more than rounding."""
        if not is_float(one):
            return np.asarray(one != other)
        apart = distance(one, other) > 2 * self.tolerance
        return np.asarray(apart | (np.isnan(one) != np.isnan(other)))


def tolerance_from(centre: Array, *samples: Array) -> Array:
    """Return the distance of each element's farthest sample, with a margin."""
    spread = np.zeros(centre.shape)
    for sample in samples:
        np.maximum(spread, distance(sample, centre), out=spread)
    spread *= MARGIN
    return spread


def widened(x: Array) -> Array:
    """Return a float tensor as float64, and any other as it is."""
    return x.astype("float64", copy=False) if is_float(x) else x


def distance(a: Array, b: Array) -> Array:
    """Return `abs(a - b)` in float64, with zero between equal infinities."""
    with np.errstate(all="ignore"):
        apart = np.asarray(np.subtract(a, b, dtype="float64"))
    np.abs(apart, out=apart)[a == b] = 0
    return apart
