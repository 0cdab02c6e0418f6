"""Writes a node as a call of `helper.make_node`, by its operator's schema.

An input may be given as an attribute under its own name, and is then a constant of the graph. So
`axes` is written as each opset wants it, and the shrinker can adjust it along with a shape.
"""

import re
from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

import numpy as np

from relayfuzz.frontends.onnx.record import (
    OMITTED,
    OMITTED_OUTPUTS,
    OUTPUTS,
    OWN_ATTRIBUTES,
    Site,
    element_type_source,
    opset_in,
)
from relayfuzz.frontends.onnx.schemas import (
    DTYPE_ATTRIBUTES,
    Schema,
    attributes_of_kind,
    dtypes_of,
    schema_of,
    single_inputs,
)
from relayfuzz.operators.spelling import Code, literal, spell_call
from relayfuzz.program.graph import Attrs
from relayfuzz.program.tensors import FLOATS, Array, require

T = TypeVar("T")

PLACEHOLDER = re.compile(r"\$(\w+)", re.ASCII)
"""In a graph's text, `$0` is the first outer value that it reads, and `$sum` a name of its own."""


def write_node(site: Site) -> list[str]:
    """Return the source of the one `NodeProto` of a site. Raises `IllTyped`."""
    schema = schema_of(site.op, opset_in(site.attrs))
    count = len(site.args) - held_constants(schema, len(site.args), site.attrs)
    count -= capture_count(schema, site.attrs)
    require(count >= 0, "it needs an argument for each outer value that its graphs read")
    further = site.args[count:]
    inputs = placed(schema, site.args[:count], site.attrs)
    for position, x in given_inputs(schema, [t.dtype for t in site.types], site.attrs).items():
        inputs[position] = name = f"{site.stem}_{schema.inputs[position].name}"
        site.add_constant(name, x)
    own = {*OWN_ATTRIBUTES, *given_positions(schema, site.attrs).values()}
    attrs = {
        key: attribute_source(schema, key, value, site.stem, further)
        for key, value in site.attrs.items()
        if key not in own
    }
    for key, arg in zip(attributes_of_kind(schema, "TENSOR"), further, strict=False):
        attrs[key] = Code(f"numpy_helper.from_array({site.array_source(arg)})")
    outputs = with_gaps(site.outputs, site.attrs.get(OMITTED_OUTPUTS, ()))
    return [node_source(site.op, inputs, outputs, attrs)]


def node_source(
    op: str, inputs: Iterable[str | None], outputs: Iterable[str | None], attrs: Attrs
) -> str:
    """Return a call of `helper.make_node`. None stands for an omitted input or output."""
    names = (literal([name or "" for name in side]) for side in (inputs, outputs))
    return spell_call("helper.make_node", [literal(op), *names], attrs)


def attribute_source(
    schema: Schema, key: str, value: Any, stem: str, captures: Sequence[str]
) -> Any:
    """Return an attribute's value as `helper.make_node` takes it, for `literal` to write."""
    require(key in schema.attributes, f"its version {schema.since_version} has no `{key}`")
    kind = schema.attributes[key].type.name
    if key in DTYPE_ATTRIBUTES:
        return Code(element_type_source(value))
    if kind == "GRAPH" and isinstance(value, str):
        text = PLACEHOLDER.sub(
            lambda name: captures[int(name[1])] if name[1].isdigit() else f"{stem}_{name[1]}", value
        )
        return Code(f"parser.parse_graph({literal(text)})")
    return np.asarray(value, "float64").tolist() if kind.startswith("FLOAT") else value


def held_constants(schema: Schema, count: int, attrs: Attrs) -> int:
    """Return how many of so many arguments follow the inputs, and so are tensor attributes."""
    if not attributes_of_kind(schema, "TENSOR"):
        return 0
    return max(count + len(given_positions(schema, attrs)) - int(schema.max_input), 0)


def capture_count(schema: Schema, attrs: Attrs) -> int:
    """Return how many outer values the node's graphs read. They are its last arguments."""
    texts = (attrs.get(key, "") for key in attributes_of_kind(schema, "GRAPH"))
    names = (name for text in texts if isinstance(text, str) for name in PLACEHOLDER.findall(text))
    return max((int(name) + 1 for name in names if name.isdigit()), default=0)


def result_count(schema: Schema, attrs: Attrs) -> int:
    """Return the number of outputs that are not omitted. Raises `IllTyped`."""
    count, omitted = attrs.get(OUTPUTS, max(schema.min_output, 1)), attrs.get(OMITTED_OUTPUTS, ())
    require(set(omitted) < set(range(count)), f"`{OMITTED_OUTPUTS}` must be some of its outputs")
    return int(count - len(set(omitted)))


def given_positions(schema: Schema, attrs: Attrs) -> dict[int, str]:
    """Return, by position, the name of each input that is given as an attribute."""
    names = attrs.keys() - schema.attributes.keys()
    return {position: name for position, name in single_inputs(schema) if name in names}


def placed(schema: Schema, args: Sequence[T], attrs: Attrs) -> list[T | None]:
    """Return the arguments at their positions among the inputs, with None at all others."""
    return with_gaps(args, [*attrs.get(OMITTED, ()), *given_positions(schema, attrs)])


def with_gaps(items: Sequence[T], gaps: Iterable[int]) -> list[T | None]:
    """Return the items in order, with None at these positions and wherever the items run out."""
    skipped, rest = set(gaps), iter(items)
    length = max(len(items) + len(skipped), max(skipped, default=-1) + 1)
    return [None if position in skipped else next(rest, None) for position in range(length)]


def given_inputs(schema: Schema, dtypes: Sequence[str], attrs: Attrs) -> dict[int, Array]:
    """Return, by position, the inputs that are given as attributes, for arguments of these dtypes.

    Each has the dtype of an argument that must match it, or else the plainest that holds it.
    """
    if not (positions := given_positions(schema, attrs)):
        return {}
    pairs = zip(schema.inputs, placed(schema, dtypes, attrs), strict=False)
    bound = {parameter.type_str: dtype for parameter, dtype in pairs if dtype}
    inputs = {}
    for position, name in positions.items():
        x, allowed = np.asarray(attrs[name]), dtypes_of(schema, position)
        plainest = {"b": ["bool"], "f": ["float32"] * bool(x.size)}.get(x.dtype.kind, [])
        choices = (dtype for dtype in (*plainest, "int64", "float32", *allowed) if dtype in allowed)
        dtype = bound.get(schema.inputs[position].type_str) or next(choices, "int64")
        inputs[position] = y = x.astype(dtype)
        require(dtype in FLOATS or (x == y).all(), f"{dtype} cannot hold `{name}`")
    return inputs
