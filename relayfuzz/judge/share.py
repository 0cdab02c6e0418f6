"""How much of a program's output was judged, and how far off it was."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from relayfuzz.program.tensors import Array
from relayfuzz.reference.value import Value, distance


@dataclass(frozen=True)
class JudgedShare:
    """The number of output elements, how many of them were judged, and their largest error."""

    elements: int = 0
    judged_elements: int = 0
    largest_error: float | None = None
    """The largest absolute error of a judged element on any engine. None if none was measured."""

    @staticmethod
    def of(expected: Value, results: Sequence[Array]) -> "JudgedShare":
        """Return the share of one output, given what each engine computed for it."""
        judged = np.broadcast_to(expected.judged, expected.centre.shape)
        comparable = [x for x in results if x.shape == judged.shape and judged.any()]
        errors = [distance(x, expected.centre)[judged].max() for x in comparable]
        # JSON has neither NaN nor infinity.
        largest = np.nan_to_num(errors, nan=np.finfo("float64").max).max(initial=0)
        return JudgedShare(judged.size, int(judged.sum()), float(largest) if errors else None)

    def __add__(self, other: "JudgedShare") -> "JudgedShare":
        errors = [error for error in (self.largest_error, other.largest_error) if error is not None]
        return JudgedShare(
            self.elements + other.elements,
            self.judged_elements + other.judged_elements,
            max(errors, default=None),
        )

    def __str__(self) -> str:
        if not self.elements:
            return "judged: no output element; largest error: none"
        # Rounded down, so that 100% means all.
        share = 1000 * self.judged_elements // self.elements / 10
        error = "" if self.largest_error is None else f"; largest error: {self.largest_error:.3g}"
        counts = f"{self.judged_elements:,} of {self.elements:,} output elements"
        return f"judged: {share:g}% ({counts}){error}"
