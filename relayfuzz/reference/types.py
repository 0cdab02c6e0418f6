"""Infers the type of each value of a program, once.

An operator's reference implementation is its type rule too. So the types are those of a plain
evaluation, and a named extent is tracked by evaluating the program at other sizes.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from weakref import WeakKeyDictionary

import numpy as np

from relayfuzz.operators.construct import constructs_in
from relayfuzz.program.case import Case
from relayfuzz.program.graph import Program
from relayfuzz.program.tensors import Shape
from relayfuzz.program.types import Dim, Extent, TensorType
from relayfuzz.reference.validate import Invalid, evaluate_plainly

Types = Mapping[str, TensorType]
Sizes = dict[str, int]
"""The size that each named extent has."""

MOST_TO_RESIZE = 2**20
"""A program that computes more elements is not evaluated at other sizes, to track a name."""

inferred: WeakKeyDictionary[Program, Types] = WeakKeyDictionary()


def types_of(program: Program) -> Types:
    """Return the type of each input, constant and node. Raises `Invalid`."""
    if program not in inferred:
        inferred[program] = infer(program)
    return inferred[program]


def is_valid(program: Program) -> bool:
    try:
        types_of(program)
    except Invalid:
        return False
    return True


def types_across(case: Case) -> Types:
    """Return the program's types, with None for any dim that differs between sets of inputs."""
    types = dict(types_of(case.program))
    for other in case.variants[1:] if not all(t.is_static for t in types.values()) else ():
        for name, kind in types_of(other).items():
            pairs = zip(types[name].dims, kind.dims, strict=True)
            types[name] = replace(types[name], dims=tuple(a if a == b else None for a, b in pairs))
    return types


def infer(program: Program) -> Types:
    """Return the type of each value, without using the cache. Raises `Invalid`."""
    types = {name: TensorType.of(x) for name, x in evaluate_plainly(program)}
    declared = declared_dims(program)
    types |= {name: replace(types[name], dims=dims) for name, dims in declared.items()}
    table = program.frontend.operators
    unnamed = [name for name, dims in declared.items() if None in dims]
    unknown = program.descendants(
        [*unnamed, *(n for n, v in program.nodes.items() if table[v.op].dynamic)]
    )
    sizes = named_sizes(types)
    is_small = sum(types[name].size for name in program.nodes) <= MOST_TO_RESIZE
    others = [
        (other, shapes)
        for other in (other_sizes(sizes) if is_small else ())
        if (shapes := shapes_at(program, types, other))
    ]
    for name in program.descendants([*declared, *unknown]) & program.nodes.keys():
        shape = types[name].shape
        dims: tuple[Dim, ...] = (None,) * len(shape)
        seen = [(other, shapes[name]) for other, shapes in others]
        if name not in unknown and all(len(observed) == len(shape) for _, observed in seen):
            dims = tuple(
                fit_dim(sizes, extent, [(other, observed[axis]) for other, observed in seen])
                for axis, extent in enumerate(shape)
            )
        types[name] = replace(types[name], dims=dims)
    return types


def declared_dims(program: Program) -> dict[str, tuple[Dim, ...]]:
    """Return the dims of each input that has a dynamic axis."""
    declared: dict[str, tuple[Dim, ...]] = {}
    for name, op in constructs_in(program).items():
        node = program.nodes[name]
        if op.declares and (x := program.inputs.get(node.args[0])) is not None:
            marked = op.declares(x, **node.attrs)
            before = declared.get(node.args[0], x.shape)
            declared[node.args[0]] = tuple(marked.get(axis, dim) for axis, dim in enumerate(before))
    return {name: dims for name, dims in declared.items() if dims != program.inputs[name].shape}


def named_sizes(types: Types) -> Sizes:
    """Return the size of each name that these types declare. Raises `Invalid` if they disagree."""
    sizes: Sizes = {}
    for value, kind in types.items():
        for dim, extent in zip(kind.dims, kind.shape, strict=True):
            if isinstance(dim, Extent):
                ((name, factor),) = dim.factors
                sizes.setdefault(name, (extent - dim.offset) // factor)
                if dim.at(sizes) != extent or sizes[name] < 0:
                    cause = (
                        f"its extent {extent} is not {dim.source()}, where {name} is {sizes[name]}"
                    )
                    raise Invalid(("inputs", value), cause)
    return sizes


def other_sizes(sizes: Sizes) -> Iterator[Sizes]:
    """Yield sizes that change each name alone, and then all together.

    Some are much larger, because a slice may clamp only at a large size.
    """
    for name, size in sizes.items():
        yield from (
            sizes | {name: other} for other in {1, size + 1, 2 * size, 2 * size + 67} - {size}
        )
    if len(sizes) > 1:
        yield {name: 2 * size + 1 for name, size in sizes.items()}


def shapes_at(program: Program, types: Types, sizes: Sizes) -> dict[str, Shape] | None:
    """Return every value's shape where the names have these sizes, if the program takes them."""
    with suppress(Invalid, ValueError):
        inputs = {
            name: np.resize(x, shape_at(types[name], sizes)) for name, x in program.inputs.items()
        }
        return {name: x.shape for name, x in evaluate_plainly(program.with_data(inputs))}
    return None


def shape_at(kind: TensorType, sizes: Sizes) -> Shape:
    """Return the type's concrete shape when the named extents have these sizes."""
    pairs = zip(kind.dims, kind.shape, strict=True)
    return tuple(dim.at(sizes) if isinstance(dim, Extent) else extent for dim, extent in pairs)


def fit_dim(sizes: Sizes, extent: int, seen: list[tuple[Sizes, int]]) -> Dim:
    """Return the linear function of the names that gives `extent` at `sizes` and fits `seen`.

    It is an int if the extent never changes, and None if no such function is found.
    """
    factors = {}
    for other, observed in seen:
        if len(moved := [name for name in sizes if other[name] != sizes[name]]) == 1:
            factors[moved[0]] = (observed - extent) // (other[moved[0]] - sizes[moved[0]])
    if factors.keys() != sizes.keys():
        return None
    terms = tuple(sorted((name, factor) for name, factor in factors.items() if factor))
    dim = Extent(terms, extent - Extent(terms).at(sizes))
    if any(dim.at(other) != observed for other, observed in seen):
        return None
    return dim if terms else extent
