"""Tells the constants of a model's code, which a finding may show, from its weights."""

from typing import Any

NO_BOUND = (2**31 - 1, 2**31, 2**63 - 1, 2**63)
"""What exporters write for a slice that is open at one end."""


def looks_typed(x: Any) -> bool:
    """Return whether a constant is one that people write in code, and no result of training.

    That is a float of up to five digits, an integer, or a list of extents, axes or bounds.
    """
    if x.dtype.kind == "f":
        return all(x.dtype.type(f"{value:.5g}") == value or value != value for value in x.flat)
    return not x.ndim or all(abs(n) <= 2**16 or abs(n) in NO_BOUND for n in x.tolist())
