"""What the reference and the shrinker ask of an operator whose attributes hold further nodes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from relayfuzz.program.graph import Attrs, Node, Program
from relayfuzz.program.tensors import Array


@dataclass(frozen=True)
class Unfolded:
    """The nodes that a branch or a loop runs for certain arguments, one after another."""

    program: Program
    """Its inputs are the arguments, and its outputs the results, both in order."""
    conditions: tuple[str, ...]
    """The values that decided which nodes run."""


class Nesting(Protocol):
    """The bodies of an operator."""

    def node_count(self, attrs: Attrs) -> int:
        """Return the number of nodes in the bodies, at any depth."""

    def unfold(self, args: Sequence[Array], attrs: Attrs) -> Unfolded | None:
        """Return what runs for these arguments, or None if the bodies are opaque."""

    def simpler(self, node: Node) -> Iterator[Node]:
        """Yield nodes with smaller bodies. They need not be valid."""
