"""The one order on cases. Every shrink step goes down it, so similar failures end alike."""

import math
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

import numpy as np

from relayfuzz.program.case import Case, Run
from relayfuzz.program.graph import Program
from relayfuzz.program.tensors import DTYPES, Array
from relayfuzz.reference.blocks import BLOCK, LARGE
from relayfuzz.shrink.contents import plainer
from relayfuzz.shrink.nested import nested_count
from relayfuzz.shrink.settings import SEQUENCES, SETTINGS
from relayfuzz.shrink.structure import operator_ranks


def sort_key(case: Case) -> tuple[int, ...]:
    """Return a key by which a simpler case comes first. Earlier parts outweigh all later ones."""
    program = case.program
    nodes, leaves = program.nodes.values(), program.leaves.values()
    attrs = [value for node in nodes for value in node.attrs.values()]
    ranks = operator_ranks(program.frontend)
    return (
        len(case.more_inputs),
        len(nodes) + nested_count(program),
        len(program.outputs),
        sum(len(node.args) for node in nodes),
        unusual_settings(case.run),
        len(program.constants),
        edge_cases(program),
        sum(math.prod(extent or 1 for extent in x.shape) for x in leaves),
        sum(x.ndim for x in leaves),
        len(attrs),
        sum(map(magnitude, attrs)),
        sum(ranks.get(node.op, len(ranks)) for node in nodes),
        sum(dtype_rank(program, dtype) for dtype in dtypes_in(program)),
        sum(map(data_rank, leaves)),
        sum(map(extra_digits, attrs)),
    )


def unusual_settings(run: Run) -> int:
    """Count the settings that differ from the defaults, and each pass and schedule step."""
    plain = Run(run.backend)
    changed = sum(getattr(run, setting) != getattr(plain, setting) for setting in SETTINGS)
    return changed + sum(len(getattr(run, setting)) for setting in SEQUENCES)


def edge_cases(program: Program) -> int:
    """Count the empty tensors and scalar inputs, which trigger bugs of their own."""
    empty = sum(not x.size for x in program.leaves.values())
    return empty + sum(not x.ndim for x in program.inputs.values())


def magnitude(value: Any) -> int:
    """Return how far an attribute is from the plainest. A negative number follows its opposite."""
    if isinstance(value, tuple):
        return sum(1 + magnitude(item) for item in value)
    return 2 * abs(value) + (value < 0) if type(value) is int else 0


def extra_digits(value: Any) -> int:
    """Count the significant digits after the first, in each float of an attribute."""
    if isinstance(value, tuple):
        return sum(map(extra_digits, value))
    if not isinstance(value, float) or not math.isfinite(value):
        return 0
    return len(Decimal(str(value)).normalize().as_tuple().digits) - 1


def dtypes_in(program: Program) -> Iterator[str]:
    yield from (x.dtype.name for x in program.leaves.values())
    yield from (v for node in program.nodes.values() for v in node.attrs.values() if v in DTYPES)


def dtype_rank(program: Program, dtype: str) -> int:
    plainest = program.frontend.plainest_dtypes
    return plainest.index(dtype) if dtype in plainest else len(plainest)


def data_rank(x: Array) -> int:
    """Count the plainer kinds of data that come before this tensor's own.

    A large tensor is ranked by its start.
    """
    rank, x = 0, x.flat[:BLOCK] if x.size > LARGE else x
    for data in plainer(x):
        if np.array_equal(data, x, equal_nan=True):
            break
        rank += 1
    return rank
