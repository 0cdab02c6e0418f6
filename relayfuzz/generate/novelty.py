"""Feedback: what a campaign has tried, so that the generator can prefer what it has not."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from relayfuzz.operators import operators_of
from relayfuzz.program.graph import Node, Program, Source
from relayfuzz.reference.validate import validate

COMMON = 2
"""The least weight of an operator whose neighbours count. Rewrites are of common operators."""
LEAST_WELCOME = 0.03
"""Once all has been tried often, every draw is as welcome as any other."""


def traits(
    source: Source, node: Node, nodes: Mapping[str, Node], dtypes: Sequence[str]
) -> Iterator[str]:
    """A node's dtypes, and its operator with each dtype, attribute and operator before it."""
    table = operators_of(source)
    yield node.op
    for dtype in dict.fromkeys(dtypes[:2]):
        yield from (dtype, f"{node.op} of {dtype}")
    for name, value in node.attrs.items():
        if value is not None:
            yield f"{node.op} with {name}={outline(value)}"
    for position, arg in enumerate(node.args[:2]):
        if arg in nodes and min(table[node.op].weight, table[nodes[arg].op].weight) >= COMMON:
            yield f"{node.op} after {nodes[arg].op} at {position}"


def traits_in(program: Program) -> Iterator[str]:
    values = validate(program)
    for node in program.nodes.values():
        dtypes = [values[arg].dtype.name for arg in node.args]
        yield from traits(program.source, node, program.nodes, dtypes)


def outline(value: Any) -> str:
    """A choice counts in full, and a number by its sign alone."""
    if isinstance(value, bool | str):
        return str(value)
    if isinstance(value, int | float):
        return "negative" if value < 0 else "positive" if value else "zero"
    return "given"


def welcome(node_traits: Iterator[str], tried: Mapping[str, float]) -> float:
    """The chance that the generator keeps a node: that of its least tried trait."""
    return max((1 + min(tried.get(trait, 0) for trait in node_traits)) ** -3, LEAST_WELCOME)
