"""Makes an operator's record from its schemas, and from what a family of operators adds to them."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cache, partial
from typing import Any, Literal

import numpy as np
from onnx import helper

from relayfuzz.frontends.onnx import nodes
from relayfuzz.frontends.onnx.agreement import AGREED, opinions_on
from relayfuzz.frontends.onnx.evaluation import evaluate, model_of
from relayfuzz.frontends.onnx.record import OMITTED, OPSET, OnnxOperator, opset_in
from relayfuzz.frontends.onnx.schemas import (
    DTYPE_ATTRIBUTES,
    all_versions,
    attribute_types,
    attributes_of_kind,
    data_dtypes,
    index_positions,
    opset_traits,
    schema_of,
)
from relayfuzz.operators.draft import Call, Draft, Draw, Rejected
from relayfuzz.operators.record import Accuracy, Dynamic, Reach, Rules
from relayfuzz.program.graph import Attrs
from relayfuzz.program.tensors import NUMPY_DTYPES, Array

RULES = ("compute", "defined", "stable", "magnitude")
"""The fields whose functions take a node as ONNX's specification has it: see `as_specified`."""
RANDOM = ("Bernoulli", "Multinomial", "Random")
"""The prefixes of the operators whose values no implementation need repeat."""


def operator(
    name: str,
    draw: Draw,
    accuracy: Accuracy = Accuracy.EXACT,
    reach: Reach = Reach.TRACED,
    *,
    choices: Mapping[str, tuple[str, ...]] | None = None,
    attributes: Mapping[str, Any] | None = None,
    documented: Rules | None = None,
    **more: Any,
) -> OnnxOperator:
    """Return the record of one of ONNX's operators.

    `choices` has the words that string attributes may hold, and `attributes` any other types to
    use in place of the schemas'. `more` are further fields of `OnnxOperator`.
    """
    versions = all_versions()[name]
    words: dict[str, Any] = {key: Literal[known] for key, known in (choices or {}).items()}
    has_floats = any(attributes_of_kind(s, kind) for s in versions for kind in ("FLOAT", "FLOATS"))
    by_schema: dict[str, Any] = {
        "write": nodes.write_node,
        "result_count": lambda attrs: nodes.result_count(schema_of(name, opset_in(attrs)), attrs),
        "held_constants": lambda count, attrs: nodes.held_constants(
            schema_of(name, opset_in(attrs)), count, attrs
        ),
        "prepare": partial(with_whole_indices, name),
        "attribute_traits": {OPSET: partial(opset_traits, name)},
        "dtypes": data_dtypes(versions),
        "has_items": any(schema.max_output > 1 for schema in versions),
        "precision": "float32" if has_floats else "float64",
    }
    rules = {key: as_specified(name, more[key]) for key in RULES if more.get(key)}
    return written_operator(
        name=name,
        draw=draw,
        accuracy=accuracy,
        reach=reach,
        attributes={**attribute_types(versions), **words, **(attributes or {})},
        documented={rule: as_specified(name, test) for rule, test in (documented or {}).items()},
        **(by_schema | more | rules),
    )


def written_operator(
    *,
    documented: Rules | None = None,
    prepare: Callable[[Sequence[Array], Attrs], Sequence[Array]] = lambda args, attrs: args,
    **fields: Any,
) -> OnnxOperator:
    """Return a record that is validated and evaluated as the nodes that it writes.

    `prepare` returns the arguments that the meaning evaluates, given those that it gets.
    """

    def meaning(*args: Array, **attrs: Any) -> Any:
        results = evaluate(op, prepare(args, attrs), attrs)
        return results if op.has_items else results[0]

    def require_types(*args: Array, **attrs: Any) -> None:
        model_of(op, args, attrs).require_valid(args)

    def is_agreed(*args: Array, **attrs: Any) -> bool:
        return not opinions_on(op, args, attrs).are_in_dispute

    usual: dict[str, Any] = {
        "meaning": meaning,
        "type_rule": require_types,
        "second_opinion": lambda *args, **attrs: opinions_on(op, args, attrs).second,
        "documented": {**(documented or {}), AGREED: is_agreed},
        "dtypes": NUMPY_DTYPES,
        "argument_dtypes": None,
        "takes_dynamic": Dynamic.ALL,
    }
    op: OnnxOperator = OnnxOperator(**(usual | fields))
    return op


def with_whole_indices(name: str, args: Sequence[Array], attrs: Attrs) -> Sequence[Array]:
    """Return the arguments with integers again where the operator takes nothing but indices.

    To find overflow, the reference evaluates a node with floats in place of all its integers.
    """
    schema = schema_of(name, opset_in(attrs))
    if not (indices := index_positions(schema)):
        return args
    numbers = nodes.placed(schema, range(len(args)), attrs)
    whole = {number for position, number in enumerate(numbers) if position in indices}
    return [
        x.astype("int64") if i in whole and x.dtype == "float64" else x for i, x in enumerate(args)
    ]


def as_specified(name: str, rule: Callable[..., Any]) -> Callable[..., Any]:
    """Return a function of a node's arguments and attributes, given one of its inputs.

    The rule gets every input at its position, with None for one that is omitted, and every
    attribute, with its default. It also gets `opset`, and a node's `outputs` if it has that.
    """

    def call(*args: Array, **attrs: Any) -> Any:
        schema = schema_of(name, opset := opset_in(attrs))
        inputs = nodes.placed(schema, args, attrs)
        for position, x in nodes.given_inputs(schema, [x.dtype.name for x in args], attrs).items():
            inputs[position] = x
        own = {OMITTED, *nodes.given_positions(schema, attrs).values()}
        kept = {key: value for key, value in attrs.items() if key not in own}
        return rule(*inputs, **(defaults_of(name, opset) | kept | {OPSET: opset}))

    return call


@cache
def defaults_of(name: str, opset: int) -> dict[str, Any]:
    """Return the default of each attribute that has one, as a node would hold it."""

    def held(key: str, value: Any) -> Any:
        if key in DTYPE_ATTRIBUTES:
            return helper.tensor_dtype_to_np_dtype(value).name if value else None
        if isinstance(value, list):
            return tuple(held(key, item) for item in value)
        return value.decode() if isinstance(value, bytes) else value

    defaults = {key: x.default_value for key, x in schema_of(name, opset).attributes.items()}
    return {key: held(key, helper.get_attribute_value(x)) for key, x in defaults.items() if x.type}


def never(d: Draft) -> Call:
    raise Rejected


def undrawn_records(known: Collection[str]) -> Iterator[OnnxOperator]:
    """Yield a record, with the most cautious numerics, for each operator that is not yet known."""
    for name in (name for name in all_versions() if name not in known):
        stable = (lambda *inputs, **attrs: np.False_) if name.startswith(RANDOM) else None
        yield operator(name, never, Accuracy.APPROXIMATE, Reach.WHOLE, stable=stable, frequency=0)
