"""Writes nodes and graphs in ONNX's text syntax, with placeholders for their names.

ONNX's own printer rounds floats, and would put a model's weights in the text.
"""

import json
import re
from collections.abc import Callable, Iterable, Mapping

import numpy as np
from onnx import helper

from relayfuzz.frontends.onnx.importer.protos import (
    Proto,
    array_of,
    constant_in,
    is_literal,
    type_name,
)
from relayfuzz.program.tensors import Array, IllTyped, require
from relayfuzz.worker.check.literals import looks_typed

LONGEST_LIST = 16
"""A longer attribute is taken for weights, such as those of a decision tree."""


class Printer:
    """Prints the text of one node of a program. Its methods raise `IllTyped`."""

    def __init__(self, add_constant: Callable[[Array], str]) -> None:
        """`add_constant` takes a weight out of a subgraph, and returns a name for it outside."""
        self.add_constant = add_constant
        self.captures: list[str] = []
        """The outer values that the text reads, in the order of their placeholders."""
        self.locals = 0

    def read(self, name: str, scope: Mapping[str, str]) -> str:
        """Return the placeholder of a value that is read."""
        if not name or name in scope:
            return scope.get(name, '""')
        if name not in self.captures:
            self.captures.append(name)
        return f"${self.captures.index(name)}"

    def define(self, name: str, scope: dict[str, str]) -> str:
        """Return the placeholder of a value that is computed. It is new unless `scope` has one."""
        if name and name not in scope:
            self.locals += 1
            scope[name] = f"$v{self.locals}"
        return self.read(name, scope)

    def node(self, node: Proto, scope: dict[str, str]) -> str:
        inputs = ", ".join(self.read(name, scope) for name in node.input)
        attributes = ", ".join(
            f"{word(x.name)}: {x.AttributeType.Name(x.type).lower()} = {self.attribute(x, scope)}"
            for x in node.attribute
        )
        outputs = ", ".join(self.define(name, scope) for name in node.output)
        op = word(f"{node.domain}.{node.op_type}".lstrip("."))
        return f"{outputs} = {op}{f' <{attributes}> ' * bool(attributes)}({inputs})"

    def attribute(self, attribute: Proto, scope: Mapping[str, str]) -> str:
        value = helper.get_attribute_value(attribute)
        match attribute.AttributeType.Name(attribute.type):
            case "GRAPH":
                return self.graph(value, scope)
            case "TENSOR":
                return tensor_text(value)
            case "TYPE_PROTO":
                return type_text(value)
            case "INT" | "FLOAT" | "STRING":
                return scalar_text(value)
            case "INTS" | "FLOATS" | "STRINGS":
                require(is_setting(value), f"its `{attribute.name}` holds weights")
                return f"[{', '.join(map(scalar_text, value))}]"
        raise IllTyped(f"its `{attribute.name}` has no text")

    def graph(self, graph: Proto, outer: Mapping[str, str]) -> str:
        """Return a subgraph's text. Its weights become outer values."""
        require(not graph.sparse_initializer, "it has a sparse tensor")
        own = {x.name for x in graph.input}.union(*(node.output for node in graph.node))
        scope = {name: text for name, text in outer.items() if name not in own}
        inputs = self.signature(graph.input, lambda name: self.define(name, scope))
        lines = [self.lifted(x.name, array_of(x), scope) for x in graph.initializer]
        for node in graph.node:
            if (tensor := constant_in(node)) and not is_literal(x := array_of(tensor)):
                lines.append(self.lifted(node.output[0], x, scope))
            else:
                lines.append(self.node(node, scope))
        outputs = self.signature(graph.output, lambda name: self.read(name, scope))
        return f"body ({inputs}) => ({outputs}) {{ {' '.join(lines)} }}"

    def lifted(self, name: str, x: Array, scope: dict[str, str]) -> str:
        """Return a node that gives a weight. A subgraph may not return an outer value itself."""
        return f"{self.define(name, scope)} = Identity({self.read(self.add_constant(x), {})})"

    @staticmethod
    def signature(values: Iterable[Proto], placeholder: Callable[[str], str]) -> str:
        return ", ".join(f"{type_text(x.type)} {placeholder(x.name)}".strip() for x in values)


def is_setting(values: list[int] | list[float] | list[bytes]) -> bool:
    """Return whether a list is one that people write, and no result of training."""
    floats = np.array([value for value in values if isinstance(value, float)], "float32")
    return len(values) <= LONGEST_LIST and looks_typed(floats)


def word(name: str) -> str:
    require(re.fullmatch(r"[A-Za-z_][\w.]*", name, re.ASCII), f"{name!r:.80} is no identifier")
    return name


def scalar_text(value: float | bytes) -> str:
    if isinstance(value, bytes):
        require(re.fullmatch(rb"[ -#%-~]*", value), "a string of it has no text")
        return json.dumps(value.decode())
    return str(np.float32(value) if isinstance(value, float) else value)


def tensor_text(tensor: Proto) -> str:
    require(is_literal(x := array_of(tensor)), "an attribute of it holds weights")
    as_read = {"float16": x.view("uint16") if x.dtype == "float16" else x, "bool": x * 1}
    values = ", ".join(map(str, as_read.get(x.dtype.name, x).flat))
    return f"{type_name(tensor.data_type)}{list(x.shape) or ''} {{{values}}}"


def type_text(kind: Proto) -> str:
    """Return a type's text, which is empty if nothing is known of it."""
    match kind.WhichOneof("value"):
        case None:
            return ""
        case "sequence_type":
            return f"seq({type_text(kind.sequence_type.elem_type)})"
        case "optional_type":
            return f"optional({type_text(kind.optional_type.elem_type)})"
        case "tensor_type" if tensor := kind.tensor_type:
            dims = [str(d.dim_value) if d.HasField("dim_value") else "?" for d in tensor.shape.dim]
            is_scalar = tensor.HasField("shape") and not dims
            shape = "" if is_scalar else f"[{', '.join(dims)}]"
            return f"{type_name(tensor.elem_type)}{shape}" if tensor.elem_type else ""
    raise IllTyped("it has a map or a sparse tensor")
