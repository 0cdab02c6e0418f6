"""Finds the node that means what a layer of a model does."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace

from relayfuzz.operators import operators_of
from relayfuzz.program.graph import Node, Source
from relayfuzz.program.tensors import Array, IllTyped
from relayfuzz.reference.documented import breaches
from relayfuzz.reference.validate import results_of, typed_attrs, with_implied
from relayfuzz.worker.check.messages import Layer

Reading = dict[str, tuple[Node, Array]]
"""For each result of a layer, the node that gives it, and its value."""


def readings(
    source: Source, layer: Layer, spellings: Iterable[Node], values: Mapping[str, Array]
) -> Iterator[Reading]:
    """Those of the spellings that a record takes, and can vouch for."""
    table = operators_of(source)
    for node in (node for node in spellings if node.op in table):
        op = table[node.op]
        known = {key: value for key, value in node.attrs.items() if key in op.attribute_types}
        others = [value for key, value in node.attrs.items() if key not in known]
        if source == "relay" and any(map(is_set, others)):
            continue
        with suppress(IllTyped):
            defaults = {key: keyword.default for key, keyword in op.keywords.items()}
            given = typed_attrs(op, {k: v for k, v in known.items() if v != defaults.get(k, ...)})
            attrs = with_implied(op, given, args := [values[arg] for arg in node.args])
            results = results_of(op, attrs, args)
            items = list(enumerate(results)) if isinstance(results, tuple) else [(None, results)]
            if len(items) == len(layer.results) and not breaches(op, attrs, args):
                nodes = ((replace(node, attrs=attrs, item=item), x) for item, x in items)
                yield dict(zip(layer.results, nodes, strict=True))


def is_set(value: object) -> bool:
    return any(map(is_set, value)) if isinstance(value, tuple) else bool(value)


def relay_reading(layer: Layer, values: Mapping[str, Array]) -> Reading | None:
    """A record's attributes are those of the Python constructor, which may make tensors of some."""
    op = operators_of("relay").get(layer.op)
    defaults = {key: keyword.default for key, keyword in op.keywords.items()} if op else {}
    # An empty attribute is as good as left out, unless to leave it out means something else.
    attrs = {k: v for k, v in layer.attrs.items() if v not in (None, "") or defaults.get(k)}
    spellings = [Node(layer.op, layer.args, attrs)]
    if op and op.constant_attribute and layer.args[-1].startswith("meta"):
        attrs = attrs | {op.constant_attribute: values[layer.args[-1]].item()}
        spellings.append(Node(layer.op, layer.args[:-1], attrs))
    return next(readings("relay", layer, spellings, values), None)
