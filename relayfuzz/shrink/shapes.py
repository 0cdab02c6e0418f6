"""Passes over the shapes of inputs and constants.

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
    program = case.program
    for extent, axes in axis_groups(program):
        half = (extent + 1) // 2
        cuts = [(0, 1), (0, 2), (0, half), (half, extent), (1, extent), (0, extent - 1)]
        for start, stop in dict.fromkeys(cuts if extent <= 8 else cuts[:4]):
            if 0 < stop - start < extent and stop <= extent:
                cut = sliced(program, axes, slice(start, stop))
                follow = partial(substituted, old=extent, new=stop - start)
                yield from map(case.with_program, with_guesses(cut, follow))


def plainer_shapes(case: Case) -> Iterator[Case]:
    """An empty tensor or a scalar input is a corner, and should be left only where it matters."""
    program = case.program
    for name, x in program.leaves.items():
        if 0 in x.shape:
            filled = np.ones([extent or 1 for extent in x.shape], x.dtype)
            yield case.with_program(program.with_data({name: filled}))
    scalars = {name: x.reshape(1) for name, x in program.inputs.items() if not x.ndim}
    for vectors in [scalars, *({name: x} for name, x in scalars.items())]:
        yield case.with_program(program.with_data(vectors))


def fewer_axes(case: Case) -> Iterator[Case]:
    """An input keeps one, and only a constant becomes a scalar."""
    program = case.program
    for name, x in program.leaves.items():
        least = (1,) if name in program.inputs else ()
        if x.ndim > len(least) and x.size:
            yield case.with_program(program.with_data({name: x.reshape(-1)[:1].reshape(least)}))
    vectors = {name for name, x in program.inputs.items() if x.ndim == 1}
    for extent, axes in axis_groups(program):
        names = {name for name, _ in axes}
        if extent and len(names) == len(axes) and not names & vectors:
            cut = sliced(program, axes, 0)
            name, axis = max(axes, key=lambda pair: program.leaves[pair[0]].ndim)
            rank = program.leaves[name].ndim
            for follow in (renumbered, shortened):
                guesses = with_guesses(cut, partial(follow, axis=axis, rank=rank))
                yield from map(case.with_program, guesses)


def axis_groups(program: Program) -> list[tuple[int, Axes]]:
    """Axes of one extent: all of them, those that broadcast together, then each alone."""
    groups: dict[tuple[Any, ...], Axes] = defaultdict(list)
    for name, x in program.leaves.items():
        for axis, extent in enumerate(x.shape):
            for key in [(0,), (1, axis - x.ndim), (2, axis), (3, name, axis)]:
                groups[key[0], -extent, *key[1:]].append((name, axis))
    return [(-key[1], axes) for key, axes in sorted(groups.items())]


def sliced(program: Program, axes: Axes, cut: slice | int) -> Program:
    leaves = program.leaves
    for name, axis in axes:
        leaves[name] = leaves[name][(slice(None),) * axis + (cut, ...)]
    return program.with_data(leaves)


def with_guesses(program: Program, follow: Callable[[Any], Any]) -> Iterator[Program]:
    """With the attributes as they are, with each one changed to follow the cut, and with all."""
    yield program
    keys = sorted({key for node in program.nodes.values() for key in node.attrs})
    for changing in [*([key] for key in keys), keys]:
        nodes = {
            name: replace(
                node, attrs={k: follow(v) if k in changing else v for k, v in node.attrs.items()}
            )
            for name, node in program.nodes.items()
        }
        yield replace(program, nodes=nodes)


def substituted(value: Any, old: int, new: int) -> Any:
    if isinstance(value, tuple):
        return tuple(substituted(item, old, new) for item in value)
    return new if type(value) is int and value == old else value


def renumbered(value: Any, axis: int, rank: int) -> Any:
    """An attribute that names axes, once one is gone."""
    if isinstance(value, tuple):
        kept = [item for item in value if item not in (axis, axis - rank)]
        return tuple(renumbered(item, axis, rank) for item in kept)
    if type(value) is not int:
        return value
    return value - (value > axis) + (value < axis - rank)


def shortened(value: Any, axis: int, rank: int) -> Any:
    """An attribute with an entry for each axis, likewise."""
    return value[:axis] + value[axis + 1 :] if isinstance(value, tuple) else value
