"""Translates a layer that was read from a Relax module into nodes of the Relax frontend."""

from collections.abc import Iterator, Mapping
from typing import Any

from relayfuzz.operators.record import Operator
from relayfuzz.program.graph import Node
from relayfuzz.program.tensors import Array
from relayfuzz.worker.check.messages import Layer, Ref

SYNONYMS = {"relax.nn.attention_bias": "relax.nn.attention"}
"""The operators that another's constructor builds."""


def spellings(
    layer: Layer, values: Mapping[str, Array], operators: Mapping[str, Operator]
) -> Iterator[Node]:
    """Yield the layer as a node, unless it has an attribute that its record cannot hold."""
    if not (op := operators.get(layer.op) or operators.get(SYNONYMS.get(layer.op, ""))):
        return
    args, attrs = list(layer.args), {}
    for key, value in layer.attrs.items():
        if not holds_tensors(value):
            attrs[key] = value
        elif key in op.attribute_types:  # The record takes a constant as a number.
            if not is_number(value, values) or value.name not in args:
                return
            args.remove(value.name)
            attrs[key] = values[value.name].item()
    given = {
        key: value
        for key, value in attrs.items()
        if key not in layer.defaults and not is_implied(key, layer, values, op)
    }
    if given.keys() <= op.attribute_types.keys():
        yield Node(op.name, tuple(args), given)
        yield Node(op.name, tuple(args), attrs)  # A record may need what a constructor does not.
        yield Node(op.name, tuple(args), {key: unwrapped(value) for key, value in given.items()})


def unwrapped(value: Any) -> Any:
    """Return the item of a list of one. A constructor may make such a list of a number."""
    return value[0] if isinstance(value, tuple) and len(value) == 1 else value


def holds_tensors(value: Any) -> bool:
    return isinstance(value, Ref) or (isinstance(value, tuple) and any(map(holds_tensors, value)))


def is_number(value: Any, values: Mapping[str, Array]) -> bool:
    """Return whether an argument is a scalar constant."""
    is_constant = isinstance(value, Ref) and value.name.startswith("constant ")
    return is_constant and not values[value.name].ndim


def is_implied(key: str, layer: Layer, values: Mapping[str, Array], op: Operator) -> bool:
    """Return whether an attribute has the value that a constructor fills in by itself."""
    value, attrs = layer.attrs[key], layer.attrs
    if key == "out_layout":
        return bool(value == attrs.get("data_layout", attrs.get("layout")))
    if key == "roi":
        return not any(value) and attrs["coordinate_transformation_mode"] != "tf_crop_and_resize"
    if key == "out_dtype" and layer.args and key not in op.attribute_types:
        return value in (None, values[layer.args[0]].dtype.name)
    return False
