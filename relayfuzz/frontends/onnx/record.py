"""The record of an ONNX operator, and the attributes that a node has besides ONNX's own."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from relayfuzz.operators.record import Operator
from relayfuzz.program.graph import Attrs
from relayfuzz.program.tensors import Array
from relayfuzz.program.types import TensorType

OPSET = "opset"
"""The model's opset. All nodes of a program have the same."""
OMITTED = "omitted"
"""The positions of the optional inputs that are given as "", which the arguments skip."""
OUTPUTS = "outputs"
"""The number of outputs, where it is not the least that the operator may have."""
OMITTED_OUTPUTS = "omitted_outputs"
"""The positions of the outputs that are given as "", which `item` does not count."""
OWN_ATTRIBUTES = (OPSET, OMITTED, OUTPUTS, OMITTED_OUTPUTS)

USUAL_OPSET = 18
TEXT = "text."
"""The prefix of an operator whose nodes are written in ONNX's text syntax."""


def opset_in(attrs: Attrs) -> int:
    return int(attrs.get(OPSET, USUAL_OPSET))


@dataclass(frozen=True)
class Site:
    """One node as it stands in a graph, with all that is needed to write it."""

    op: str
    args: Sequence[str]
    types: Sequence[TensorType]
    """The type of each argument."""
    attrs: Attrs
    outputs: Sequence[str]
    """A name for each result. Names of the form `<stem>_<word>` are free for other values."""
    add_constant: Callable[[str, Array], None]
    """A function that adds a constant to the graph, under a free name."""
    array_source: Callable[[str], str]
    """A function that returns Python for the array of an argument that is a constant."""
    value_of: Callable[[str], Array]
    """A function that returns the elements that an argument has with some valid inputs."""

    @property
    def stem(self) -> str:
        return self.outputs[0]


@dataclass(frozen=True, kw_only=True)
class OnnxOperator(Operator):
    """An operator whose meaning is that of the ONNX nodes which it writes."""

    write: Callable[[Site], list[str]]
    """A function that returns an expression for each `NodeProto`, in the names of `SCOPE`."""
    result_count: Callable[[Attrs], int]
    """A function that returns how many results a node with these attributes has."""
    has_items: bool
    """Whether the operator may have several results, so that each node needs an `item`."""
    compute: Callable[..., Any] | None = None
    """A function that stands in for onnx.reference, and takes what `meaning` takes."""
    computes: Callable[[Attrs], bool] = lambda attrs: True
    """A test of whether `compute` takes the form with these attributes."""
    held_constants: Callable[[int, Attrs], int] = lambda count, attrs: 0
    """A function that returns how many of so many arguments, the last ones, are attributes."""
    domains: Callable[[Attrs], Mapping[str, int]] = lambda attrs: {}
    """A function that returns the version of each other domain that a node needs."""


SCOPE = {
    "np": "import numpy as np",
    "TensorProto": "from onnx import TensorProto",
    "helper": "from onnx import helper",
    "numpy_helper": "from onnx import numpy_helper",
    "parser": "from onnx import parser",
}
"""The names that the source of a node may use, each with its import."""

ELEMENT_TYPES = {"float32": "FLOAT", "float64": "DOUBLE"}


def element_type_source(dtype: str) -> str:
    """Return Python for ONNX's code of a dtype."""
    return f"TensorProto.{ELEMENT_TYPES.get(dtype, dtype.upper())}"
