"""Shrinker passes over the shapes of inputs and constants.

An attribute often has to change with a shape, as `channels` does. Each cut is therefore offered
with a few guesses at the new attributes, and the validator throws out the wrong ones.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from relayfuzz.program.case import Case
from relayfuzz.program.graph import Program

Axes = list[tuple[str, int]]
"""Axes of several leaves, to be cut together."""


def smaller_extents(case: Case) -> Iterator[Case]:
    """Yield the case with a group of axes sliced to a smaller extent."""
    program = case.program
    for extent, axes in axis_groups(program):
        half = (extent + 1) // 2
        cuts = [(0, 1), (0, 2), (0, half), (half, extent), (1, extent), (0, extent - 1)]
        for start, stop in dict.fromkeys(cuts if extent <= 8 else cuts[:4]):
            if 0 < stop - start < extent and stop <= extent:
                cut = slice_leaves(program, axes, slice(start, stop))
                adjust = partial(replace_extent, old=extent, new=stop - start)
                yield from map(case.with_program, with_guesses(cut, adjust))


def plainer_shapes(case: Case) -> Iterator[Case]:
    """Yield the case with an empty tensor filled, or scalar inputs turned into vectors.

    Both are edge cases, which should remain only where the failure needs them.
    """
    program = case.program
    for name, x in program.leaves.items():
        if 0 in x.shape:
            ones = np.ones([extent or 1 for extent in x.shape], x.dtype)
            yield case.with_program(program.with_data({name: ones}))
    scalars = {name: x.reshape(1) for name, x in program.inputs.items() if not x.ndim}
    for vectors in [scalars, *({name: x} for name, x in scalars.items())]:
        yield case.with_program(program.with_data(vectors))


def fewer_axes(case: Case) -> Iterator[Case]:
    """Yield the case with axes removed. An input keeps one; only a constant becomes a scalar."""
    program = case.program
    for name, x in program.leaves.items():
        least = (1,) if name in program.inputs else ()
        if x.ndim > len(least) and x.size:
            yield case.with_program(program.with_data({name: x.reshape(-1)[:1].reshape(least)}))
    vectors = {name for name, x in program.inputs.items() if x.ndim == 1}
    for extent, axes in axis_groups(program):
        names = {name for name, _ in axes}
        if extent and len(names) == len(axes) and not names & vectors:
            cut = slice_leaves(program, axes, 0)
            name, axis = max(axes, key=lambda pair: program.leaves[pair[0]].ndim)
            rank = program.leaves[name].ndim
            for adjust in (renumber_axes, drop_axis_entry):
                guesses = with_guesses(cut, partial(adjust, axis=axis, rank=rank))
                yield from map(case.with_program, guesses)


def axis_groups(program: Program) -> list[tuple[int, Axes]]:
    """Return groups of axes to cut together, each with the extent that they share.

    The groups are all axes of one extent, those at one position from the end (which broadcast
    together), those at one position from the start, and then each axis alone.
    """
    groups: dict[tuple[Any, ...], Axes] = defaultdict(list)
    for name, x in program.leaves.items():
        for axis, extent in enumerate(x.shape):
            for key in [(0,), (1, axis - x.ndim), (2, axis), (3, name, axis)]:
                groups[key[0], -extent, *key[1:]].append((name, axis))
    return [(-key[1], axes) for key, axes in sorted(groups.items())]


def slice_leaves(program: Program, axes: Axes, cut: slice | int) -> Program:
    """Return the program with each of these axes of its leaves indexed by `cut`."""
    leaves = program.leaves
    for name, axis in axes:
        leaves[name] = leaves[name][(slice(None),) * axis + (cut, ...)]
    return program.with_data(leaves)


def with_guesses(program: Program, adjust: Callable[[Any], Any]) -> Iterator[Program]:
    """Yield the program as it is, then with `adjust` applied to each attribute, then to all."""
    yield program
    present = {key for node in program.nodes.values() for key in node.attrs}
    keys = sorted(present.difference(program.frontend.program_attributes))
    for changing in [*([key] for key in keys), keys]:
        nodes = {
            name: replace(
                node, attrs={k: adjust(v) if k in changing else v for k, v in node.attrs.items()}
            )
            for name, node in program.nodes.items()
        }
        yield replace(program, nodes=nodes)


def replace_extent(value: Any, old: int, new: int) -> Any:
    """Return the attribute's value with the integer `old` replaced by `new`."""
    if isinstance(value, tuple):
        return tuple(replace_extent(item, old, new) for item in value)
    return new if type(value) is int and value == old else value


def renumber_axes(value: Any, axis: int, rank: int) -> Any:
    """Return the value of an attribute that names axes, adjusted for the removal of `axis`."""
    if isinstance(value, tuple):
        kept = [item for item in value if item not in (axis, axis - rank)]
        return tuple(renumber_axes(item, axis, rank) for item in kept)
    if type(value) is not int:
        return value
    return value - (value > axis) + (value < axis - rank)


def drop_axis_entry(value: Any, axis: int, rank: int) -> Any:
    """Return the value of an attribute that has an entry for each axis, without that of `axis`."""
    return value[:axis] + value[axis + 1 :] if isinstance(value, tuple) else value
