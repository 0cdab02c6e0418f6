"""Reads a case. Whatever is wrong with it becomes one line: the file, the place and the cause."""

import math
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import ValidationError

from relayfuzz.casefile import scalars
from relayfuzz.casefile.schema import (
    VERSION,
    CaseFile,
    NodeEntry,
    ResizedEntry,
    RunEntry,
    TensorEntry,
)
from relayfuzz.casefile.tree import Malformed, Place, Tree
from relayfuzz.errors import BadInput, unknown
from relayfuzz.operators.construct import constructs_in
from relayfuzz.program.backend import backend_with
from relayfuzz.program.case import Case, Run, ScheduleStep
from relayfuzz.program.graph import Node, Program
from relayfuzz.program.tensors import BFLOAT16, Array, IllTyped, require, require_size, seeded
from relayfuzz.reference.footprint import MAX_BYTES, bytes_to_judge
from relayfuzz.reference.types import types_of
from relayfuzz.reference.validate import (
    Invalid,
    completed,
    operator_of,
    require_node_count,
    require_total,
    typed_attrs,
)

MAX_FILE_BYTES = 2**25
UNREADABLE = (
    *(OSError, EOFError, KeyError, ValueError, MemoryError, zipfile.BadZipFile, zlib.error),
    RuntimeError,  # For a member that is encrypted, or packed by an unknown method.
)


def load_case(path: Path) -> Case:
    """Read a case from a file. Raises `BadInput` if it is invalid or too large to judge."""
    try:
        with path.open("rb") as file:
            text = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from None
    if len(text) > MAX_FILE_BYTES:
        raise BadInput(f"{path}: the file is past the limit of {MAX_FILE_BYTES >> 20} MiB")
    case = parse_case(text, path)
    if (needed := bytes_to_judge(case)) > MAX_BYTES:
        raise BadInput(
            f"{path}: to judge this case would take {needed / 2**30:.1f} GiB, which is past the "
            f"limit of {MAX_BYTES / 2**30} GiB; give it smaller tensors, or fewer outputs or inputs"
        )
    return case


def parse_case(text: bytes, path: Path) -> Case:
    """Return the valid case in this text, which came from `path`. Raises `BadInput`."""
    try:
        tree = Tree(text)
    except Malformed as fault:
        raise BadInput(f"{path}:{fault.line}: {fault.cause}") from None
    try:
        case = case_from(checked_document(tree.root), path.parent)
        case = replace(case, program=completed(case.program))
        require_marked_inputs(case.program)
        types_of(case.program)
        for index, program in enumerate(case.variants[1:]):
            require_fitting(str(index), program, case.program)
    except Invalid as fault:
        where = [f"{path}:{tree.line_of(fault.place)}", ".".join(fault.place)[:200]]
        raise BadInput(": ".join([*filter(None, where), fault.cause])) from None
    return case


def checked_document(root: Any) -> CaseFile:
    """Return the YAML tree as a `CaseFile`. Raises `Invalid` if it does not fit the schema."""
    if root is None:
        raise Invalid((), "the file is empty; a case has inputs, nodes and outputs")
    version = root.get("version") if isinstance(root, dict) else None
    if isinstance(version, str) and version[:9].isdecimal() and int(version[:9]) > VERSION:
        cause = f"this case is of a newer format than {VERSION}; upgrade relayfuzz to open it"
        raise Invalid(("version",), cause)
    try:
        return CaseFile.model_validate(root)
    except ValidationError as errors:
        raise as_invalid(errors) from None


def as_invalid(errors: ValidationError, *within: str) -> Invalid:
    """Return the first of pydantic's errors as an `Invalid`, placed under the keys `within`."""
    error = errors.errors()[0]
    place = (*within, *(str(key) for key in error["loc"] if key != "[key]"))
    if error["type"] == "value_error":
        cause, *key = error["ctx"]["error"].args
        return Invalid((*place, *key), cause)
    if error["type"] == "missing":
        return Invalid(place[:-1], f"`{place[-1]}` is missing")
    return Invalid(place, f"{error['input']!r:.60} is wrong. {error['msg']}")


def case_from(file: CaseFile, folder: Path) -> Case:
    """Return the case that a file describes, reading its data archives from `folder`."""
    require_node_count(len(file.nodes))
    require_distinct_names(file)
    with errors_at("inputs"):
        entries = [*file.inputs.values(), *file.constants.values()]
        require_total(sum(math.prod(entry.shape) for entry in entries))
    inputs = dict(read_tensors("inputs", file.inputs, folder))
    constants = dict(read_tensors("constants", file.constants, folder))
    nodes = {name: node_from(file.source, name, entry) for name, entry in file.nodes.items()}
    program = Program(file.source, inputs, constants, sort_nodes(nodes), file.outputs)
    more = (dict(read_input_set(str(i), data, inputs)) for i, data in enumerate(file.more_inputs))
    return Case(program, run_from(file.run), tuple(more))


def run_from(entry: RunEntry) -> Run:
    backend = backend_with(entry.executors[0])
    settings: dict[str, Any] = entry.model_dump() | {
        "pipeline": "" if entry.pipeline in (None, *backend.pipelines[:1]) else entry.pipeline,
        "schedule": tuple(ScheduleStep(**step.model_dump()) for step in entry.schedule),
    }
    return Run(backend, **settings)


@contextmanager
def errors_at(*place: str) -> Iterator[None]:
    """Turn an `IllTyped` in the block into an `Invalid` at this place in the file."""
    try:
        yield
    except IllTyped as complaint:
        raise Invalid(place, str(complaint)) from None


def require_distinct_names(file: CaseFile) -> None:
    sections: dict[str, str] = {}
    for section in ("inputs", "constants", "nodes"):
        for name in getattr(file, section):
            if sections.setdefault(name, section) != section:
                raise Invalid((section, name), f"this name is already used in {sections[name]}")


def read_tensors(
    section: str, entries: Mapping[str, TensorEntry], folder: Path
) -> Iterator[tuple[str, Array]]:
    """Yield the name and the data of each tensor in the `inputs` or `constants` section."""
    for name, entry in entries.items():
        with errors_at(section, name):
            require_size(entry.shape)
            if entry.seed is not None:
                yield name, seeded(entry.dtype, entry.shape, entry.seed)
            elif entry.file is not None:
                yield name, read_archived(folder / entry.file, name, entry)
            else:
                yield name, scalars.tensor(entry.data, entry.dtype, entry.shape)


def read_archived(path: Path, name: str, entry: TensorEntry) -> Array:
    """Read a tensor from a NumPy archive. Raises `IllTyped` unless it fits the entry."""
    try:
        with zipfile.ZipFile(path) as archive, archive.open(f"{name}.npy") as member:
            size = archive.getinfo(member.name).file_size
            require(size <= 8 * math.prod(entry.shape) + 4096, f"{path.name} holds a larger tensor")
            x: Array = np.lib.format.read_array(member, allow_pickle=False)
    except UNREADABLE as error:
        raise IllTyped(f"cannot read {path.name}: {error}") from None
    if x.dtype == "V2":  # An archive keeps the bytes of a bfloat16, and not its dtype.
        x = x.view(BFLOAT16)
    fits = (x.dtype.name, x.shape) == (entry.dtype, entry.shape)
    require(fits, f"{path.name} holds {x.dtype}{list(x.shape)}")
    return np.array(x, entry.dtype, order="C")  # In this machine's byte order, as TVM needs.


def read_input_set(
    index: str, data: Mapping[str, Any], inputs: Mapping[str, Array]
) -> Iterator[tuple[str, Array]]:
    """Yield the name and the data of each input in one set of `more_inputs`."""
    for name, tree in data.items():
        with errors_at("more_inputs", index, name):
            require(name in inputs, unknown("input", name, inputs))
            shape = inputs[name].shape
            if isinstance(tree, dict):
                try:
                    entry = ResizedEntry.model_validate(tree)
                except ValidationError as errors:
                    raise as_invalid(errors, "more_inputs", index, name) from None
                require_size(entry.shape)
                tree, shape = entry.data, entry.shape
            yield name, scalars.tensor(tree, inputs[name].dtype.name, shape)


def require_marked_inputs(program: Program) -> None:
    """Raise `Invalid` if a value other than an input is marked dynamic."""
    for name, op in constructs_in(program).items():
        if op.declares and (marked := program.nodes[name].args[0]) not in program.inputs:
            cause = f"{marked!r:.80} is not an input; only an input can be marked dynamic"
            raise Invalid(("nodes", name, "args"), cause)


def require_fitting(index: str, other: Program, first: Program) -> None:
    """Raise `Invalid` unless the program compiled for the first inputs also takes the others."""
    for name in first.inputs:
        old, new = first.inputs[name].shape, other.inputs[name].shape
        fixed = (
            axis for axis, dim in enumerate(types_of(first)[name].dims) if isinstance(dim, int)
        )
        if len(old) != len(new) or any(old[axis] != new[axis] for axis in fixed):
            cause = f"{list(new)} may differ from {list(old)} only on axes that are marked dynamic"
            raise Invalid(("more_inputs", index, name), cause)
    try:
        types_of(other)
    except Invalid as fault:
        raise Invalid(fault.place, f"with set {index} of more_inputs, {fault.cause}") from None


def node_from(source: str, name: str, entry: NodeEntry) -> Node:
    op = operator_of(source, name, Node(entry.op, entry.args))
    with errors_at("nodes", name, "attrs"):
        attrs = {key: scalars.attribute(value) for key, value in entry.attrs.items()}
        return Node(op.name, entry.args, typed_attrs(op, attrs), entry.item)


def sort_nodes(nodes: Mapping[str, Node]) -> dict[str, Node]:
    """Return the nodes in evaluation order, as written if possible. Raises `Invalid` on a cycle."""
    needs = {name: [arg for arg in node.args if arg in nodes] for name, node in nodes.items()}
    position = {name: index for index, name in enumerate(nodes)}
    if all(position[arg] < position[name] for name, args in needs.items() for arg in args):
        return dict(nodes)
    try:
        return {name: nodes[name] for name in TopologicalSorter(needs).static_order()}
    except CycleError as error:
        cycle: list[str] = error.args[1]
        place: Place = ("nodes", cycle[0])
        raise Invalid(place, f"these nodes form a cycle: {' -> '.join(cycle):.200}") from None
