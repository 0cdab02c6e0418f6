"""What an operator's `draw` function may ask of the generator, and what it returns."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Protocol

from relayfuzz.program.graph import Attrs
from relayfuzz.program.tensors import Dtypes, Shape

Bounds = tuple[float, float]

RANKS = range(6)
NOT_SCALAR = range(1, 6)

# Bounds that keep an argument inside a function's domain, and its result finite.
UNIT = (-0.96875, 0.96875)
MODEST = (-8.0, 8.0)


@dataclass(frozen=True)
class Tensor:
    """A value of the program that is being drawn."""

    name: str
    dtype: str
    shape: Shape

    @property
    def rank(self) -> int:
        return len(self.shape)

    @property
    def size(self) -> int:
        return math.prod(self.shape)


@dataclass(frozen=True)
class Call:
    """The arguments and attributes that were drawn for one node."""

    args: tuple[Tensor, ...]
    attrs: Attrs


def call(*args: Tensor, **attrs: Any) -> Call:
    """Return a `Call`. An attribute that is None is left out, so that it takes its default."""
    return Call(args, {name: value for name, value in attrs.items() if value is not None})


class Rejected(Exception):
    """This draw cannot be used. The generator undoes it and tries another."""


def never_drawn(d: "Draft") -> "Call":
    """Raise `Rejected`. It is the draw of a record that only serves to import models."""
    raise Rejected


class Draft(Protocol):
    """A program under construction. `within` asks for values between two bounds, inclusive."""

    rng: Random

    def tensor(
        self, dtypes: Dtypes, ranks: Sequence[int] = RANKS, within: Bounds | None = None
    ) -> Tensor:
        """Return a value with one of these dtypes and ranks, an existing one if possible."""

    def tensor_of_type(self, dtype: str, shape: Shape, within: Bounds | None = None) -> Tensor:
        """Return an existing or new value with exactly this dtype and shape."""

    def partner(self, x: Tensor, dtype: str | None = None, within: Bounds | None = None) -> Tensor:
        """Return a value that broadcasts with `x`, of its dtype unless another is named."""

    def new_input(self, dtype: str, shape: Shape, within: Bounds | None) -> Tensor:
        """Return a new input with random values."""

    def weights(self, dtype: str, shape: Shape, within: Bounds | None = None) -> Tensor:
        """Return a new constant with random values."""

    def constant(self, value: Any, dtype: str) -> Tensor:
        """Return a new constant with this value."""

    def shape(self, rank: int) -> Shape:
        """Return a small random shape."""

    def dtype(self, dtypes: Dtypes) -> str:
        """Return one of these dtypes, the common ones more often."""

    def apply(self, op: str, /, *args: Tensor, item: int | None = None, **attrs: Any) -> Tensor:
        """Add a node and return its result: of several, number `item` or else a random one."""


Draw = Callable[[Draft], Call]
"""A function that picks an operator's arguments and attributes."""

Motif = Callable[[Draft], object]
"""A function that adds several nodes: a pattern that TVM rewrites, or a block of a real network."""


def invites(*passes: str) -> Callable[[Motif], Motif]:
    """Return a decorator that marks a motif as built to make these passes fire."""

    def mark(motif: Motif) -> Motif:
        motif.__dict__["passes"] = passes
        return motif

    return mark


def invited_by(motif: Motif) -> tuple[str, ...]:
    """Return the passes that a motif was built for."""
    return getattr(motif, "passes", ())


def coin_flip(d: Draft, chance: float = 0.5) -> bool:
    """Return True with this probability."""
    return d.rng.random() < chance


def maybe(d: Draft, value: Any, chance: float = 0.5) -> Any:
    """Return the value with this probability, or else None for the attribute's default."""
    return value if coin_flip(d, chance) else None


def nonempty_tensor(
    d: Draft, dtypes: Dtypes, ranks: Sequence[int] = NOT_SCALAR, within: Bounds | None = None
) -> Tensor:
    """Return a value as `Draft.tensor` does. Raises `Rejected` if it is empty."""
    x = d.tensor(dtypes, ranks, within)
    if not x.size:
        raise Rejected
    return x


def divisor_of(d: Draft, n: int) -> int:
    """Return a random divisor of `n`, or 1 if `n` is 0."""
    return d.rng.choice([k for k in range(1, n + 1) if n % k == 0] or [1])


def axis_of(d: Draft, rank: int) -> int:
    """Return a random axis, counted from either end."""
    return d.rng.randrange(-rank, rank)


def axes_of(d: Draft, rank: int) -> tuple[int, ...]:
    """Return one or more distinct random axes, in any order."""
    axes = d.rng.sample(range(rank), d.rng.randint(1, rank))
    return tuple(axis - rank if coin_flip(d, 0.25) else axis for axis in axes)


def with_extent(shape: Shape, axis: int, extent: int) -> Shape:
    extents = list(shape)
    extents[axis] = extent
    return tuple(extents)


def shape_of_size(d: Draft, size: int, rank: int) -> Shape:
    """Return a random shape of this rank with `size` elements."""
    extents = [1] * rank
    factor = 2
    while size > 1:
        while size % factor:
            factor += 1
        extents[d.rng.randrange(rank)] *= factor
        size //= factor
    return tuple(extents) if size else (0, *extents[1:])
