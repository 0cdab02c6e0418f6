"""The nested values that variables have while a Relax function is read."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Callable

from relayfuzz.worker.check.messages import Ref
from relayfuzz.worker.relax.snapshot import Copy


@dataclass(frozen=True)
class Packed:
    """A tuple that the code builds. The results of an operator are a plain tuple."""

    fields: tuple[Any, ...]
    root: Packed | None = None
    """The outermost tuple that this one was taken out of, if any."""
    start: int = 0
    """The position of its first leaf among those of `root`."""

    def groups(self, start: int = 0) -> Iterator[tuple[int, int]]:
        """Yield the start and the end, among the leaves, of each inner tuple."""
        for field in self.fields:
            end = start + len(list(leaves_of(field)))
            if isinstance(field, (Packed, tuple)) and start < end:
                yield start, end
                yield from (field if isinstance(field, Packed) else Packed(field)).groups(start)
            start = end


@dataclass(frozen=True)
class Closure:
    """A Relax function, with the variables that it may read and its form in a `call` node."""

    function: Any
    scope: Mapping[Copy, Any]
    form: str
    captured: tuple[Any, ...] = ()
    """The last arguments, which `make_closure` has bound already."""


def fields_of(value: Any) -> Any:
    """Return the fields of a tuple of any kind, or None for a leaf."""
    if isinstance(value, Packed):
        return value.fields
    return value if isinstance(value, (tuple, list)) else None


def leaves_of(value: Any) -> Iterator[Any]:
    if (fields := fields_of(value)) is None:
        yield value
    for field in fields or ():
        yield from leaves_of(field)


def tensors_in(value: Any) -> list[Ref]:
    return [leaf for leaf in leaves_of(value) if isinstance(leaf, Ref)]


def mapped(function: Callable[[Any], Any], value: Any) -> Any:
    """Return the value as plain tuples, with the function applied to each leaf in order."""
    if (fields := fields_of(value)) is None:
        return function(value)
    return tuple(mapped(function, field) for field in fields)
