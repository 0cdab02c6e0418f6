"""The traits of a case: plain facts about it, in whose terms a bug's conditions are stated.

Each trait is a clause that can follow "when". Of related traits, the narrowest comes first.
Stored findings hold these very words, so to reword one takes a migration.
"""

from collections.abc import Container, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from relayfuzz.operators.record import Operator
from relayfuzz.program.backend import pass_name
from relayfuzz.program.case import Case, Run
from relayfuzz.program.graph import Node
from relayfuzz.program.tensors import Array, extremes, is_float
from relayfuzz.reference.validate import plain_values

MAX_ARGUMENTS = 4
LONG_AXES = (16, 4)
"""The extents from which an axis is blocked or vectorised in other ways."""


def traits_of(case: Case) -> list[str]:
    """Return the traits of all the case's nodes, with its first set of inputs."""
    values = plain_values(case.program)
    return list(
        dict.fromkeys(t for name in case.program.nodes for t in traits_at(case, name, values))
    )


def traits_at(case: Case, name: str, values: Mapping[str, Array]) -> list[str]:
    """Return the traits of one node and of the case's settings, given the program's values."""
    program, node = case.program, case.program.nodes[name]
    op, args = program.frontend.operators[node.op], [values[arg] for arg in node.args]
    return [*node_traits(op, node, args, program.constants), *run_traits(case.run)]


def node_traits(
    op: Operator, node: Node, args: Sequence[Array], constants: Container[str]
) -> list[str]:
    """Return the traits of a node's attributes and arguments. Its *data* is its first argument."""
    defaults = {key: keyword.default for key, keyword in op.keywords.items()}
    given = {key: value for key, value in node.attrs.items() if value != defaults.get(key, ...)}
    traits: list[str] = []
    for key, value in given.items():
        traits += op.attribute_traits.get(key, partial(attribute_traits, key))(value)
    traits += [f"argument {n} is given" for n in range(2, min(len(args), MAX_ARGUMENTS) + 1)]
    if args:
        traits += [*dtype_traits(args), *shape_traits(args)]
    for index, x in enumerate(args):
        subject = "another argument" if index else "the data"
        traits += [f"{subject} holds {kind}" for kind in kinds_of_value(x)]
    return traits + ["an argument is a constant"] * any(arg in constants for arg in node.args)


def is_about_form(trait: str) -> bool:
    """Return whether the trait only says that some argument or attribute is there."""
    return trait.endswith(" is given")


def attribute_traits(key: str, value: Any) -> Iterator[str]:
    if isinstance(value, str | bool):
        yield f"`{key}` is {value}"
    numbers = numbers_in(value)
    tests = {
        "is negative": any(n < 0 for n in numbers),
        "has unequal entries": len(set(numbers)) > 1,
        "is a fraction": any(0 < n % 1 < 1 for n in numbers),
        "is above 1": any(n > 1 for n in numbers),
        "is not 0": any(numbers),
        "is given": True,
    }
    yield from (f"`{key}` {words}" for words, holds in tests.items() if holds)


def numbers_in(value: Any) -> list[float]:
    """Return the numbers in an attribute's value, however it is nested."""
    if isinstance(value, tuple | list):
        return [number for item in value for number in numbers_in(item)]
    return [value] if type(value) in (int, float) else []


def dtype_traits(args: Sequence[Array]) -> Iterator[str]:
    dtype = args[0].dtype
    tests = {
        f"the data is {dtype}": True,
        "the data is unsigned": dtype.kind == "u",
        "the data is narrower than 32 bits": dtype.itemsize < 4,
        "the data is a signed integer": dtype.kind == "i",
        "the data is a float" if is_float(args[0]) else "the data is not a float": True,
        "the data is not float32": dtype != "float32",
        "the arguments differ in dtype": any(x.dtype != dtype for x in args),
    }
    yield from (trait for trait, holds in tests.items() if holds)
    yield from (f"another argument is {x.dtype}" for x in args if x.dtype != dtype)


def shape_traits(args: Sequence[Array]) -> Iterator[str]:
    data, longest = args[0], max((extent for x in args for extent in x.shape), default=0)
    tests = {
        "a tensor is empty": any(not x.size for x in args),
        "the data is a scalar": not data.ndim,
        "another argument is a scalar": any(not x.ndim for x in args[1:]),
        **{f"an axis has {n} or more elements": longest >= n for n in LONG_AXES},
        "a tensor has several elements": longest > 1,
        "the data has several axes": data.ndim > 1,
        "the arguments differ in shape": any(x.shape != data.shape for x in args),
    }
    yield from (trait for trait, holds in tests.items() if holds)


def kinds_of_value(x: Array) -> Iterator[str]:
    lowest, highest = extremes(x.dtype.name)
    finite = x[np.isfinite(x)]
    tests = {
        "an infinity or NaN": finite.size < x.size,
        "the lowest value of its dtype": x.dtype != bool and (x <= lowest).any(),
        "the highest value of its dtype": x.dtype != bool and (x >= highest).any(),
        "a value beyond 100": (np.abs(finite.astype("float64")) > 100).any(),
        "a negative value": (x < 0).any(),
        "a zero": (x == 0).any(),
        "a fraction": is_float(x) and (finite % 1).any(),
        "equal values": np.unique(x).size < x.size,
    }
    yield from (kind for kind, holds in tests.items() if holds)


def run_traits(run: Run) -> Iterator[str]:
    if "llvm" not in run.targets:
        yield from [*(f"the target is {target}" for target in run.targets), "the target is a GPU"]
    if run.host_cpu:
        yield "the target is the host's CPU"
    if run.opt_level != (usual := Run().opt_level):
        yield f"the opt level is {'above' if run.opt_level > usual else 'below'} {usual}"
    yield from (f"the pass {pass_name(name)} is applied" for name in run.passes)
    if run.pipeline:
        yield f"the pipeline is {run.pipeline}"
    yield from (f"the schedule has {step.primitive}" for step in run.schedule)
    if run.conversion:  # One such as fx-layers is a kind of fx.
        kinds = dict.fromkeys([run.conversion, run.conversion.partition("-")[0]])
        yield from (f"the conversion is {kind}" for kind in kinds)
