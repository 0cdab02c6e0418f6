"""A pattern of operators, by which a small program is recognised inside a larger one."""

import json
from collections.abc import Callable, Mapping
from dataclasses import astuple, dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:  # `status` reads patterns, and must not wait for NumPy.
    from relayfuzz.program.graph import Node


@dataclass(frozen=True)
class Pattern:
    """A description of one node, and of the nodes that feed it."""

    op: str
    dtypes: tuple[str | None, ...]
    """The dtype of each argument, or None where any will do."""
    ranks: tuple[int | None, ...]
    attrs: tuple[str, ...]
    """Attributes that must be given, with whatever value."""
    feeders: tuple["Pattern", ...] = ()
    """Patterns that must each match some argument of the node."""

    def as_json(self) -> str:
        return json.dumps(astuple(self))

    @staticmethod
    @cache
    def from_json(text: str) -> "Pattern":
        def pattern(op: str, dtypes: Any, ranks: Any, attrs: Any, feeders: Any) -> Pattern:
            inner = tuple(pattern(*feeder) for feeder in feeders)
            return Pattern(op, tuple(dtypes), tuple(ranks), tuple(attrs), inner)

        return pattern(*json.loads(text))

    def match(
        self, name: str, nodes: Mapping[str, "Node"], type_of: Callable[[str], tuple[str, int]]
    ) -> set[str]:
        """Return the nodes that the pattern covers if it ends at `name`, or else an empty set."""
        node = nodes.get(name)
        if node is None or node.op != self.op or not set(self.attrs) <= node.attrs.keys():
            return set()
        for arg, dtype, rank in zip(node.args, self.dtypes, self.ranks, strict=False):
            actual_dtype, actual_rank = type_of(arg)
            if dtype not in (None, actual_dtype) or rank not in (None, actual_rank):
                return set()
        covered = {name}
        for feeder in self.feeders:
            matches = (feeder.match(arg, nodes, type_of) for arg in node.args)
            if not (found := next(filter(None, matches), None)):
                return set()
            covered |= found
        return covered
