"""The operators on sequences and optionals. A program has only tensors, so each brings its own.

A sequence that an operator takes is made of the node's arguments, by `SequenceConstruct`. One that
it gives is read by `SequenceAt`, into as many results as the attribute `outputs` says.
"""

from collections.abc import Sequence
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from relayfuzz.frontends.onnx.nodes import node_source
from relayfuzz.frontends.onnx.operators.operands import operand, option
from relayfuzz.frontends.onnx.operators.tensors.parts import lengths_of_parts, pieces_like
from relayfuzz.frontends.onnx.operators.tensors.places import any_axis, either_way, unless_default
from relayfuzz.frontends.onnx.record import (
    OUTPUTS,
    OWN_ATTRIBUTES,
    OnnxOperator,
    Site,
    element_type_source,
)
from relayfuzz.frontends.onnx.records import written_operator
from relayfuzz.frontends.onnx.schemas import MOST_OUTPUTS, Int, all_versions, attribute_types
from relayfuzz.operators.draft import (
    NOT_SCALAR,
    Call,
    Draft,
    Draw,
    Tensor,
    call,
    maybe,
    nonempty_tensor,
)
from relayfuzz.operators.record import Accuracy, Reach
from relayfuzz.operators.spelling import Code
from relayfuzz.program.tensors import NUMPY_DTYPES, Array, require

SETTINGS = ("position", "split")
"""The last inputs, which a node holds as attributes."""
GIVING_SEQUENCES = ("SequenceInsert", "SequenceErase", "SplitToSequence")


def write_first_input(site: Site, name: str) -> tuple[list[str], list[str]]:
    """Return the nodes that make the operator's sequence or optional, and its inputs."""
    args = list(site.args)
    require(args, "it needs an argument")
    if site.op == "SplitToSequence":
        return [], args
    if site.op.startswith("Optional"):
        return [node_source("Optional", args, [name], {})], [name]
    inserted = [args.pop()] if site.op == "SequenceInsert" else []
    if args:
        return [node_source("SequenceConstruct", args, [name], {})], [name, *inserted]
    dtype = Code(element_type_source(site.types[0].dtype))
    return [node_source("SequenceEmpty", [], [name], {"dtype": dtype})], [name, *inserted]


def write(site: Site) -> list[str]:
    """Return the operator's node, between those that make its sequence and those that read it."""
    nodes, inputs = write_first_input(site, f"{site.stem}_items")
    for key in (key for key in SETTINGS if key in site.attrs):
        inputs.append(f"{site.stem}_{key}")
        site.add_constant(inputs[-1], np.array(site.attrs[key], "int64"))
    attrs = {k: v for k, v in site.attrs.items() if k not in (*OWN_ATTRIBUTES, *SETTINGS)}
    if site.op not in GIVING_SEQUENCES:
        return [*nodes, node_source(site.op, inputs, site.outputs, attrs)]
    sequence = f"{site.stem}_sequence"
    nodes.append(node_source(site.op, inputs, [sequence], attrs))
    for index, name in enumerate(site.outputs):
        site.add_constant(position := f"{site.stem}_at{index}", np.array(index, "int64"))
        nodes.append(node_source("SequenceAt", [sequence, position], [name], {}))
    return nodes


def leading(items: Sequence[Array], count: int) -> tuple[Array, ...]:
    require(count <= len(items), f"the sequence has only {len(items)} tensors")
    return tuple(items[:count])


def insert(*args: Array, position: int | None = None, outputs: int = 1, **_: Any) -> Any:
    """Return the first tensors of the sequence that has the last argument inserted."""
    *items, tensor = args
    place = len(items) if position is None else position
    require(abs(place) <= len(items), f"position {place} is out of range")
    items.insert(place, tensor)
    return leading(items, outputs)


def erase(*args: Array, position: int = -1, outputs: int = 1, **_: Any) -> Any:
    items = list(args)
    del items[position]
    return leading(items, outputs)


def sequence_operator(
    name: str, draw: Draw, reach: Reach = Reach.TRACED, **more: Any
) -> OnnxOperator:
    """Return the record of an operator that takes or gives a sequence, or takes an optional."""
    types = attribute_types(all_versions()[name])
    known = ("opset", "axis", "keepdims", "new_axis", *SETTINGS)
    attributes = {key: kind for key, kind in types.items() if key in known}
    if "position" in attributes:
        attributes["position"] = Int
    if name in GIVING_SEQUENCES:
        attributes[OUTPUTS] = Annotated[int, Field(ge=1, le=MOST_OUTPUTS)]
    return written_operator(
        name=name,
        draw=draw,
        accuracy=Accuracy.EXACT,
        reach=reach,
        attributes=attributes,
        write=write,
        result_count=lambda attrs: attrs.get(OUTPUTS, 1),
        has_items=name in GIVING_SEQUENCES,
        frequency=0.4,
        **more,
    )


def draw_items(d: Draft, least: int) -> list[Tensor]:
    """Return the tensors of a sequence, which have one dtype and need not have one shape."""
    x, count = operand(d, "SequenceConstruct", NOT_SCALAR), d.rng.randint(least, 4)
    return pieces_like(d, x, d.rng.randrange(x.rank), count - 1)


def any_position(d: Draft, count: int) -> int:
    return either_way(d, d.rng.randrange(count), count)


def draw_at(d: Draft) -> Call:
    items = draw_items(d, 1)
    return call(*items, position=any_position(d, len(items)))


def draw_insert(d: Draft) -> Call:
    items = draw_items(d, 1)
    position = maybe(d, d.rng.randint(1 - len(items), len(items) - 1), 0.7)
    return call(*items, position=position, outputs=len(items))


def draw_erase(d: Draft) -> Call:
    items = draw_items(d, 2)
    position = maybe(d, any_position(d, len(items)), 0.7)
    return call(*items, position=position, outputs=len(items) - 1)


def draw_concat(d: Draft) -> Call:
    x = operand(d, "SequenceConstruct", range(1, 5))
    count, new_axis = d.rng.randint(0, 3), option(d, "ConcatFromSequence", "new_axis", 0, 1, 1)
    axis = any_axis(d, x.rank + (new_axis or 0))
    if new_axis:
        others = (d.tensor_of_type(x.dtype, x.shape) for _ in range(count))
        return call(x, *others, axis=axis, new_axis=new_axis)
    return call(*pieces_like(d, x, axis, count), axis=axis, new_axis=new_axis)


def draw_split(d: Draft) -> Call:
    x = nonempty_tensor(d, NUMPY_DTYPES)
    axis = any_axis(d, x.rank)
    extent, length = x.shape[axis], d.rng.randint(1, x.shape[axis])
    lengths = lengths_of_parts(d, extent, may_be_empty=False)
    forms = [(None, extent), (length, -(-extent // length)), (lengths, len(lengths))]
    split, count = d.rng.choice(forms)
    keepdims = maybe(d, d.rng.choice([0, 0, 1]), 0.6 if split is None else 0.2)
    given = unless_default(d, axis, 0)
    return call(x, axis=given, split=split, keepdims=keepdims, outputs=min(count, 4))


def draw_optional(d: Draft) -> Call:
    return call(d.tensor(NUMPY_DTYPES))


OPERATORS = [
    sequence_operator("SequenceAt", draw_at),
    sequence_operator("SequenceLength", lambda d: call(*draw_items(d, 1)), Reach.NONE),
    sequence_operator("SequenceInsert", draw_insert, compute=insert),
    sequence_operator("SequenceErase", draw_erase, compute=erase),
    sequence_operator("ConcatFromSequence", draw_concat),
    sequence_operator("SplitToSequence", draw_split),
    sequence_operator("OptionalGetElement", draw_optional, compute=lambda x, **_: x),
    sequence_operator("OptionalHasElement", draw_optional, Reach.NONE),
]
