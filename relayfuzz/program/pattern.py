"""A pattern of operators, by which a small program is recognised inside a larger one."""

import json
import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import astuple, dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:  # `status` reads patterns, and must not wait for NumPy.
    from relayfuzz.program.graph import Node

Condition = tuple[str, ...]
"""Traits (see `reference.traits`), of which a case must have at least one."""
COMMONPLACE = (
    r"the data is (?:float32|a float)|several|or more elements|argument \d"
    r"|is not 0|is above 1|unequal entries|equal values|a zero|the target is (?!the host)"
)
"""A pattern for the traits that a great many programs have, or that a title has elsewhere."""


def is_telling(trait: str) -> bool:
    """Return whether the trait is rare enough to set a bug apart, and to be named in its title."""
    return not re.search(COMMONPLACE, trait)


def meets(traits: Collection[str], conditions: Iterable[Condition]) -> bool:
    """Return whether something with these traits meets all the conditions."""
    return all(any(trait in traits for trait in condition) for condition in conditions)


@dataclass(frozen=True)
class Pattern:
    """A description of one node, and of the nodes that feed it."""

    op: str
    conditions: tuple[Condition, ...] = ()
    feeders: tuple["Pattern", ...] = ()
    """Patterns that must each match some argument of the node."""

    @property
    def ops(self) -> list[str]:
        return [*(op for feeder in self.feeders for op in feeder.ops), self.op]

    def as_json(self) -> str:
        return json.dumps(astuple(self))

    @staticmethod
    @cache
    def from_json(text: str) -> "Pattern":
        def pattern(op: str, conditions: Any, feeders: Any) -> Pattern:
            inner = tuple(pattern(*feeder) for feeder in feeders)
            return Pattern(op, tuple(map(tuple, conditions)), inner)

        return pattern(*json.loads(text))

    def match(
        self, name: str, nodes: Mapping[str, "Node"], traits_at: Callable[[str], Collection[str]]
    ) -> set[str]:
        """Return the nodes that the pattern covers if it ends at `name`, or else an empty set."""
        node = nodes.get(name)
        if node is None or node.op != self.op:
            return set()
        covered = {name}
        for feeder in self.feeders:
            matches = (feeder.match(arg, nodes, traits_at) for arg in node.args)
            if not (found := next(filter(None, matches), None)):
                return set()
            covered |= found
        return covered if meets(traits_at(name), self.conditions) else set()
