"""Learns the pattern of a cause from a case before and after shrinking, and spots it again."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from relayfuzz.program.case import Case
from relayfuzz.program.pattern import Condition, Pattern, meets
from relayfuzz.reference.traits import traits_at
from relayfuzz.reference.validate import plain_values

MAX_DEPTH = 4


def pattern_of(original: Case, shrunk: Case, conditions: Sequence[Condition]) -> Pattern | None:
    """Return the pattern of the nodes that survived shrinking, under their original operators.

    Each node gets those of the shrunk case's conditions that it meets, before and after shrinking.
    One that was taken out of a body has only the latter.
    """
    cases = [(case, plain_values(case.program)) for case in (original, shrunk)]
    nodes = shrunk.program.nodes

    def pattern(name: str, depth: int) -> Pattern:
        holders = [(case, values) for case, values in cases if name in case.program.nodes]
        traits = [traits_at(case, name, values) for case, values in holders]
        own = (c for c in conditions if all(meets(side, [c]) for side in traits))
        args = (arg for arg in dict.fromkeys(nodes[name].args) if arg in nodes and depth)
        feeders = (pattern(arg, depth - 1) for arg in args)
        return Pattern(original.program.nodes.get(name, nodes[name]).op, tuple(own), tuple(feeders))

    return pattern(list(nodes)[-1], MAX_DEPTH) if nodes else None


def occurrences(case: Case, patterns: Iterable[Pattern]) -> Iterator[tuple[Pattern, set[str]]]:
    """Yield each match of a pattern in the case's program, with the nodes that it covers."""
    program = case.program
    values, ops = cache(lambda: plain_values(program)), set(program.ops)
    traits = cache(lambda name: traits_at(case, name, values()))
    for pattern in (pattern for pattern in patterns if pattern.op in ops):
        for name in program.nodes:
            if covered := pattern.match(name, program.nodes, traits):
                yield pattern, covered
