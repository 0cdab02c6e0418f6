"""The type of a value: its dtype, its shape, and what a compiler is told of that shape."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from relayfuzz.program.tensors import Array, IllTyped, Shape


@dataclass(frozen=True)
class Extent:
    """An extent in terms of named ones, such as `n`, `2*n` or `n + m - 1`."""

    factors: tuple[tuple[str, int], ...]
    """Pairs of a name and its coefficient."""
    offset: int = 0

    @staticmethod
    def parse(text: str) -> "Extent":
        """Parse an extent with one name, as a case file writes it. Raises `IllTyped`."""
        form = r"(?:([1-9]\d{0,5})\*)?([a-z][a-z0-9]{0,15})([+-]\d{1,6})?"
        if not (parts := re.fullmatch(form, text.replace(" ", ""))):
            raise IllTyped(f"{text!r:.40} is no extent; write it as n, 2*n or 2*n + 1")
        return Extent(((parts[2], int(parts[1] or 1)),), int(parts[3] or 0))

    def at(self, sizes: Mapping[str, int]) -> int:
        """Return the extent's value when the names have these sizes."""
        return sum(factor * sizes[name] for name, factor in self.factors) + self.offset

    def source(self, prefix: str = "") -> str:
        """Return the extent as Python source, with this prefix on each name."""
        terms = [f"{factor} * " * (factor != 1) + prefix + name for name, factor in self.factors]
        return " + ".join(terms + [str(self.offset)] * bool(self.offset)).replace("+ -", "- ")


Dim = int | Extent | None
"""An extent as a compiler sees it: static, named, or unknown."""


@dataclass(frozen=True)
class TensorType:
    """A tensor's dtype, its concrete shape, and its shape as the compiler sees it."""

    dtype: str
    shape: Shape
    """The concrete shape, for the inputs that the program holds."""
    dims: tuple[Dim, ...]
    """The symbolic shape, which holds for any inputs that the compiled program takes."""

    @staticmethod
    def of(x: Array) -> "TensorType":
        """Return the static type of an array."""
        return TensorType(x.dtype.name, x.shape, x.shape)

    @property
    def ndim(self) -> int:
        return len(self.shape)

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def nbytes(self) -> int:
        return self.size * np.dtype(self.dtype).itemsize

    @property
    def is_static(self) -> bool:
        return self.dims == self.shape

    def __str__(self) -> str:
        return f"{self.dtype}{list(self.shape)}"
