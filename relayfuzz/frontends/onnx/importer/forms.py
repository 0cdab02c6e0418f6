"""Turns the nodes of a model into the nodes of a program that write them again."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
from onnx import helper

from relayfuzz.frontends.onnx.importer.printing import Printer, is_setting
from relayfuzz.frontends.onnx.importer.protos import (
    DTYPE_OF,
    OWN_DOMAINS,
    Proto,
    array_of,
    nodes_within,
)
from relayfuzz.frontends.onnx.nodes import given_inputs
from relayfuzz.frontends.onnx.record import (
    OMITTED,
    OMITTED_OUTPUTS,
    OPSET,
    OUTPUTS,
    TEXT,
    USUAL_OPSET,
)
from relayfuzz.frontends.onnx.schemas import (
    DTYPE_ATTRIBUTES,
    Schema,
    all_versions,
    schema_of,
    single_inputs,
)
from relayfuzz.program.graph import Node
from relayfuzz.program.tensors import Array, IllTyped, digest, require
from relayfuzz.worker.check.messages import Layer


@dataclass(frozen=True)
class Forms:
    """The ways to write one layer: a node, after those that give it what is no plain tensor."""

    nodes: Sequence[Proto]
    results: tuple[str, ...]
    opsets: Mapping[str, int]
    constants: dict[str, Array]
    """The model's constants. Those that the nodes hold within them are added."""

    @property
    def opset(self) -> dict[str, int]:
        """The attribute that gives the opset, unless that is the usual one."""
        opset = self.opsets.get("", USUAL_OPSET)
        return {} if opset == USUAL_OPSET else {OPSET: opset}

    def candidates(self) -> Iterator[Node]:
        """Yield the layer as a node of its operator's own record, and then as text."""
        for form in (self.by_schema, self.as_text):
            with suppress(IllTyped):
                yield form()

    def add_constant(self, x: Array) -> str:
        self.constants[name := f"constant {digest(x).hex()[:12]}"] = x
        return name

    def by_schema(self) -> Node:
        """Return a node with the same inputs, outputs and attributes. Raises `IllTyped`."""
        node, *others = self.nodes
        require(node.domain in OWN_DOMAINS and node.op_type in all_versions(), "it has no schema")
        require(not others and self.results == tuple(filter(None, node.output)), "it is a run")
        require(not node.op_type.startswith("Optional"), "its record would wrap its input")
        inner = (x for x in nodes_within(node) if x.domain not in OWN_DOMAINS)
        require(not any(inner), "a subgraph of it needs another domain")
        schema = schema_of(node.op_type, self.opsets.get("", USUAL_OPSET))
        printer, held, attrs = Printer(self.add_constant), [], dict[str, Any](self.opset)
        for attribute in node.attribute:
            if attribute.HasField("t"):
                require(schema.max_input == len(node.input), "its tensor is no constant of it")
                held.append(self.add_constant(array_of(attribute.t)))
            elif attribute.HasField("g"):
                attrs[attribute.name] = printer.graph(attribute.g, {})
            else:
                attrs[attribute.name] = value_of(attribute)
        if len(node.output) != max(schema.min_output, 1):
            attrs[OUTPUTS] = len(node.output)
        for key, names in ((OMITTED, node.input), (OMITTED_OUTPUTS, node.output)):
            if gaps := tuple(position for position, name in enumerate(names) if not name):
                attrs[key] = gaps
        return Node(node.op_type, (*filter(None, node.input), *held, *printer.captures), attrs)

    def as_text(self) -> Node:
        """Return a node that holds the layer's text. It lacks `dtypes`. Raises `IllTyped`."""
        printer = Printer(self.add_constant)
        scope = {name: f"$y{index}" for index, name in enumerate(self.results)}
        attrs: dict[str, Any] = {"nodes": tuple(printer.node(x, scope) for x in self.nodes)}
        used = {inner.domain for node in self.nodes for inner in nodes_within(node)}
        if domains := sorted(used.difference(OWN_DOMAINS)):
            attrs["domains"] = tuple(f"{domain}:{self.opsets[domain]}" for domain in domains)
        if self.results[1:]:
            attrs[OUTPUTS] = len(self.results)
        return Node(TEXT + self.nodes[-1].op_type, tuple(printer.captures), attrs | self.opset)


def value_of(attribute: Proto) -> Any:
    """Return an attribute's value as a node holds it. Raises `IllTyped`."""
    value = helper.get_attribute_value(attribute)
    if attribute.name in DTYPE_ATTRIBUTES:
        require(value in DTYPE_OF, "it names a dtype that no program has")
        return DTYPE_OF[value]
    if not isinstance(value, list):
        return plain(value)
    require(is_setting(value), f"its `{attribute.name}` holds weights")
    return tuple(map(plain, value))


def plain(value: Any) -> int | float | str:
    """Return a number or a string, with a float in its shortest form. Raises `IllTyped`."""
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    require(isinstance(value, int | float), "an attribute of it is no number and no string")
    return float(str(np.float32(value))) if isinstance(value, float) else int(value)


def with_settings(node: Node, literals: Mapping[str, Array], dtypes: Mapping[str, str]) -> Node:
    """Return the node with its constant axes, shapes, bounds and the like as attributes.

    The shrinker can adjust those along with a shape. The node that is written stays the same.
    """
    schema = schema_of(node.op, node.attrs.get(OPSET, USUAL_OPSET))
    omitted = node.attrs.get(OMITTED, ())
    positions = [p for p in range(len(node.args) + len(omitted)) if p not in omitted]
    original = dict(zip(positions, node.args, strict=True))
    args, attrs = original, dict(node.attrs)
    for position, name in single_inputs(schema):
        if args.get(position) not in literals or not is_setting_of(schema, position):
            continue
        x = literals[args[position]]
        values = [plain(v) if x.dtype == "float32" else v for v in x.ravel().tolist()]
        tried = attrs | {name: tuple(values) if x.ndim else values[0]}
        rest = {p: arg for p, arg in args.items() if p != position}
        with suppress(IllTyped):
            written = given_inputs(schema, [dtypes[arg] for arg in rest.values()], tried)
            moved = (p for p in positions if p not in rest)
            if all(digest(written[p]) == digest(literals[original[p]]) for p in moved):
                args, attrs = rest, tried
    return Node(node.op, tuple(args.values()), attrs)


def is_setting_of(schema: Schema, position: int) -> bool:
    """Return whether an input says how the operator works, and is not the data it works on."""
    parameter = schema.inputs[position]
    newest = all_versions()[schema.name][-1].inputs
    is_fixed = any(
        x.name == parameter.name and x.differentiation_category.name == "NonDifferentiable"
        for x in newest
    )
    is_apart = (
        parameter.option.name == "Optional" or parameter.type_str != schema.inputs[0].type_str
    )
    return is_fixed and is_apart and parameter.name not in schema.attributes


def spellings(layer: Layer, values: Mapping[str, Array]) -> Iterator[Node]:
    """Yield each of a layer's candidates whose arguments have values, completed for those."""
    literals = {name: values[name] for name in layer.attrs.get("literals", ())}
    for node in (x for x in layer.attrs["candidates"] if all(arg in values for arg in x.args)):
        dtypes = {arg: values[arg].dtype.name for arg in node.args}
        if node.op.startswith(TEXT):
            yield Node(node.op, node.args, {**node.attrs, "dtypes": tuple(dtypes.values())})
        else:
            yield with_settings(node, literals, dtypes) if node.op in all_versions() else node
