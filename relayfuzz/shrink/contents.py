"""Shrinker passes over dtypes and data."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np

from relayfuzz.program.case import Case
from relayfuzz.program.graph import Program
from relayfuzz.program.tensors import DTYPES, Array, Shape, extremes, is_bulky, is_float
from relayfuzz.reference.types import is_valid
from relayfuzz.shrink.attributes import DIGITS, rounded


def plainer_dtypes(case: Case) -> Iterator[Case]:
    """Yield the case with a dtype replaced by a plainer one, in leaves, attributes or both."""
    program = case.program
    leaves, plainest = program.leaves, program.frontend.plainest_dtypes
    present = {x.dtype.name for x in leaves.values()}
    named = [v for node in program.nodes.values() for v in node.attrs.values() if v in DTYPES]
    for old in dict.fromkeys([*(x.dtype.name for x in leaves.values()), *named]):
        for new in plainest[: plainest.index(old)] if old in plainest else plainest:
            of_old = {name: x for name, x in leaves.items() if x.dtype == old}
            for convert in (converted, convert_keeping_extremes):
                data = {name: convert(x, new) for name, x in of_old.items()}
                yield case.with_program(replace_dtype_attrs(program, old, new).with_data(data))
            if new in present or not would_promote(program, of_old, new):
                for name, x in of_old.items():
                    yield case.with_program(program.with_data({name: converted(x, new)}))
            yield case.with_program(replace_dtype_attrs(program, old, new))


def would_promote(program: Program, peers: Mapping[str, Array], new: str) -> bool:
    """Return whether a new dtype for one of these leaves would mix dtypes, which has its own bugs.

    Leaves that cannot all have the new dtype are not peers: one is an index, say.
    """
    data = {name: converted(x, new) for name, x in peers.items()}
    return program.frontend.mixes_dtypes and is_valid(program.with_data(data))


def replace_dtype_attrs(program: Program, old: str, new: str) -> Program:
    """Return the program with the dtype `new` in each attribute that names `old`."""
    nodes = {
        name: replace(node, attrs={k: new if v == old else v for k, v in node.attrs.items()})
        for name, node in program.nodes.items()
    }
    return replace(program, nodes=nodes)


@np.errstate(all="ignore")
def converted(x: Array, dtype: str) -> Array:
    """Return the tensor cast to this dtype, without warnings on overflow."""
    return x.astype(dtype)


def convert_keeping_extremes(x: Array, dtype: str) -> Array:
    """Return the tensor cast so that the extremes of its dtype become those of the new one."""
    y = converted(x, dtype)
    for old, new in zip(extremes(x.dtype.name), extremes(dtype), strict=True):
        y[x == old] = new
    return y


def constants_as_inputs(case: Case) -> Iterator[Case]:
    """Yield the case with one constant turned into an input."""
    for name, x in case.program.constants.items():
        yield case.with_program(case.program.with_leaves({name: x}))


def plainer_data(case: Case) -> Iterator[Case]:
    """Yield the case with plainer data in one input or constant.

    Zeros are never proposed: they are an extreme of some dtypes, and would trigger other bugs.
    """
    for name, x in case.program.leaves.items():
        for data in plainer(x):
            if np.array_equal(data, x, equal_nan=True):
                break
            yield case.with_program(case.program.with_data({name: data}))


def counting(shape: Shape) -> Array:
    """Return a tensor that counts from 1 to 100, over and over."""
    return (np.arange(math.prod(shape)) % 100 + 1).reshape(shape)


def plainer(x: Array) -> Iterator[Array]:
    """Yield data for this tensor, the plainest first: counting, negated counting, then rounded."""
    yield converted(counting(x.shape), x.dtype.name)
    if x.dtype.kind == "i" or is_float(x):
        yield converted(np.asarray(-counting(x.shape)), x.dtype.name)
    if is_float(x):
        for digits in (0, 1, 2):
            yield converted(np.asarray(np.round(x.astype("float64"), digits)), x.dtype.name)
    if is_float(x) and not is_bulky(x):  # Small values need significant digits, not decimals.
        for digits in DIGITS[:-1]:
            data = np.reshape(rounded(tuple(x.ravel().tolist()), digits), x.shape)
            yield converted(data, x.dtype.name)
