"""Finds the nodes that compute the same as a layer of a user's model."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace

from relayfuzz.program.frontend import frontend_named
from relayfuzz.program.graph import Node
from relayfuzz.program.tensors import Array, IllTyped
from relayfuzz.reference.documented import violations
from relayfuzz.reference.validate import results_of, typed_attrs, with_implied
from relayfuzz.worker.check.messages import Layer

Reading = dict[str, tuple[Node, Array]]
"""For each result of a layer, the node that gives it, and its value."""


def readings(source: str, layer: Layer, values: Mapping[str, Array]) -> Iterator[Reading]:
    """Yield each candidate translation of the layer that is well typed and meets preconditions."""
    frontend = frontend_named(source)
    for node in frontend.spellings(layer, values):
        if not (op := frontend.operators.get(node.op)):
            continue
        known = {key: value for key, value in node.attrs.items() if key in op.attribute_types}
        with suppress(IllTyped):
            defaults = {key: keyword.default for key, keyword in op.keywords.items()}
            given = typed_attrs(op, {k: v for k, v in known.items() if v != defaults.get(k, ...)})
            attrs = with_implied(op, given, args := [values[arg] for arg in node.args])
            results = results_of(op, attrs, args)
            items = list(enumerate(results)) if isinstance(results, tuple) else [(None, results)]
            if len(items) == len(layer.results) and not violations(op, attrs, args):
                nodes = ((replace(node, attrs=attrs, item=item), x) for item, x in items)
                yield dict(zip(layer.results, nodes, strict=True))
