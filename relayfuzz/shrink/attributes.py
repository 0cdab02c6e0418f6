"""Shrinker passes over attributes. The attributes that survive them are the ones that matter."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from typing import Any

from relayfuzz.program.case import Case
from relayfuzz.program.graph import Attrs
from relayfuzz.reference.types import is_valid

DIGITS = (1, 2, 3, 5, 9)
"""The numbers of significant digits that are tried. Nine tell any two float32 values apart."""


def fewer_attributes(case: Case) -> Iterator[Case]:
    """Yield the case without all of a node's attributes, without each, and without pairs.

    The pairs are of strings, since a layout and its kernel's layout must be dropped together.
    """
    program = case.program
    for shared in program.frontend.program_attributes:
        nodes = {
            name: replace(node, attrs={k: v for k, v in node.attrs.items() if k != shared})
            for name, node in program.nodes.items()
        }
        yield case.with_program(replace(program, nodes=nodes))
    for name, node in program.nodes.items():
        texts = [key for key, value in node.attrs.items() if isinstance(value, str)]
        for dropped in [node.attrs, *([key] for key in node.attrs), *combinations(texts, 2)]:
            attrs = {k: v for k, v in node.attrs.items() if k not in dropped}
            yield (fewer := with_attrs(case, name, attrs))
            # An attribute may have set the number of results.
            if node.item and not is_valid(fewer.program):
                yield case.with_program(program.with_node(name, replace(node, attrs=attrs, item=0)))


def plainer_attributes(case: Case) -> Iterator[Case]:
    """Yield the case with one attribute simplified, or with the signs of a node's dropped.

    A negative stride goes with its bounds, say, so none of them can change alone.
    """
    for name, node in case.program.nodes.items():
        yield with_attrs(case, name, {key: unsigned(value) for key, value in node.attrs.items()})
        for key, value in node.attrs.items():
            if key in case.program.frontend.program_attributes:
                continue
            for other in [unsigned(value), *plainer(value)]:
                yield with_attrs(case, name, {**node.attrs, key: other})


def unsigned(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(map(unsigned, value))
    return abs(value) if type(value) in (int, float) else value


def plainer(value: Any) -> Iterator[Any]:
    """Yield simpler values for an attribute: smaller integers, or shorter or simpler tuples."""
    if isinstance(value, tuple):
        for index, item in enumerate(value):
            yield value[:index] + value[index + 1 :]
            yield from ((*value[:index], other, *value[index + 1 :]) for other in plainer(item))
    elif type(value) is int:
        yield from (n for n in dict.fromkeys([0, 1, 2, -value, value // 2]) if 0 <= n <= abs(value))


def rounder_attributes(case: Case) -> Iterator[Case]:
    """Yield the case with fewer digits in the floats of one attribute."""
    for name, node in case.program.nodes.items():
        for key, value in node.attrs.items():
            for other in rounder(value):
                yield with_attrs(case, name, {**node.attrs, key: other})


def rounder(value: Any) -> Iterator[Any]:
    """Yield the attribute with all its floats rounded, and then with each rounded alone."""
    yield from (other for n in DIGITS if (other := rounded(value, n)) != value)
    if isinstance(value, tuple):
        for index, item in enumerate(value):
            yield from ((*value[:index], other, *value[index + 1 :]) for other in rounder(item))


def rounded(value: Any, digits: int) -> Any:
    """Return the attribute with each finite float rounded to this many significant digits."""
    if isinstance(value, tuple):
        return tuple(rounded(item, digits) for item in value)
    if not isinstance(value, float):
        return value
    return other if math.isfinite(other := float(f"{value:.{digits}g}")) else value


def with_attrs(case: Case, name: str, attrs: Attrs) -> Case:
    node = replace(case.program.nodes[name], attrs=attrs)
    return case.with_program(case.program.with_node(name, node))
