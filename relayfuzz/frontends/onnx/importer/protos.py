"""Plain questions about the parts of an ONNX model."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from onnx import TensorProto, helper, numpy_helper

from relayfuzz.program.tensors import NUMPY_DTYPES, Array, IllTyped
from relayfuzz.worker.check.literals import looks_typed

Proto = Any
"""A protobuf message of ONNX's."""

DTYPE_OF = {helper.np_dtype_to_tensor_dtype(np.dtype(t)): t for t in NUMPY_DTYPES}
"""By ONNX's code, each dtype that a program can hold."""
OWN_DOMAINS = ("", "ai.onnx")
LONGEST_LITERAL = 10


def array_of(tensor: Proto) -> Array:
    """Return a tensor's values. Raises `IllTyped` if a program cannot hold them."""
    if tensor.data_type not in DTYPE_OF:
        raise IllTyped(f"it has a tensor of {type_name(tensor.data_type)}")
    x: Array = numpy_helper.to_array(tensor)
    return x


def type_name(code: int) -> str:
    """Return a dtype's name in ONNX's text syntax."""
    return str(TensorProto.DataType.Name(code)).lower()


def is_literal(x: Array) -> bool:
    """Return whether a constant is part of the code: a scalar, or a few extents, axes or scales."""
    is_list = x.ndim == 1 and x.size <= LONGEST_LITERAL
    if is_list and x.size > 1 and x.dtype.kind == "f":
        return bool((x * 4 % 1 == 0).all()) and looks_typed(x)
    return looks_typed(x) if not x.ndim or (is_list and x.dtype.kind != "u") else False


def subgraphs(node: Proto) -> Iterator[Proto]:
    for attribute in node.attribute:
        yield from [attribute.g] if attribute.HasField("g") else attribute.graphs


def nodes_within(node: Proto) -> Iterator[Proto]:
    """Yield the node, and each node of its subgraphs."""
    yield node
    for graph in subgraphs(node):
        for inner in graph.node:
            yield from nodes_within(inner)


def names_read(node: Proto) -> list[str]:
    """Return the values that a node reads: its inputs, and what its subgraphs take from outside."""
    names = list(filter(None, node.input))
    for graph in subgraphs(node):
        own = {x.name for x in [*graph.input, *graph.initializer]}
        own.update(name for inner in graph.node for name in inner.output)
        read = [name for inner in graph.node for name in names_read(inner)]
        names += [name for name in [*read, *(x.name for x in graph.output)] if name not in own]
    return names


def constant_in(node: Proto) -> Proto | None:
    """Return the tensor of a `Constant` node, if it has it as its `value`."""
    is_constant = node.op_type == "Constant" and node.domain in OWN_DOMAINS
    return next((x.t for x in node.attribute if is_constant and x.name == "value"), None)


def clear_metadata(message: Proto) -> None:
    """Clear all doc strings and metadata, in which exporters keep their stack traces."""
    for field, value in message.ListFields():
        if field.name in ("doc_string", "metadata_props"):
            message.ClearField(field.name)
        elif field.message_type:
            for part in [value] if hasattr(value, "ListFields") else value:
                clear_metadata(part)
