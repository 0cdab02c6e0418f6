"""Shrinker passes over attributes. The attributes that survive them are the ones that matter."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from typing import Any

from relayfuzz.program.case import Case
from relayfuzz.program.graph import Attrs


def fewer_attributes(case: Case) -> Iterator[Case]:
    """Yield the case without all of a node's attributes, without each, and without pairs.

    The pairs are of strings, since a layout and its kernel's layout must be dropped together.
    """
    for name, node in case.program.nodes.items():
        texts = [key for key, value in node.attrs.items() if isinstance(value, str)]
        for dropped in [node.attrs, *([key] for key in node.attrs), *combinations(texts, 2)]:
            yield with_attrs(case, name, {k: v for k, v in node.attrs.items() if k not in dropped})


def plainer_attributes(case: Case) -> Iterator[Case]:
    """Yield the case with one attribute simplified."""
    for name, node in case.program.nodes.items():
        for key, value in node.attrs.items():
            for other in plainer(value):
                yield with_attrs(case, name, {**node.attrs, key: other})


def plainer(value: Any) -> Iterator[Any]:
    """Yield simpler values for an attribute: smaller integers, or shorter or simpler tuples."""
    if isinstance(value, tuple):
        for index, item in enumerate(value):
            yield value[:index] + value[index + 1 :]
            yield from ((*value[:index], other, *value[index + 1 :]) for other in plainer(item))
    elif type(value) is int:
        yield from (n for n in dict.fromkeys([0, 1, 2, -value, value // 2]) if 0 <= n <= abs(value))


def with_attrs(case: Case, name: str, attrs: Attrs) -> Case:
    node = replace(case.program.nodes[name], attrs=attrs)
    return case.with_program(case.program.with_node(name, node))
