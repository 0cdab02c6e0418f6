"""Finds the nodes that compute the same as the layers of a model."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

import numpy as np

from relayfuzz.operators.opaque import OPAQUE
from relayfuzz.program.frontend import frontend_named
from relayfuzz.program.graph import Node, Program
from relayfuzz.program.tensors import Array, IllTyped, require, require_size
from relayfuzz.reference.documented import violations
from relayfuzz.reference.validate import results_of, typed_attrs, with_implied
from relayfuzz.worker.check.messages import Layer
from relayfuzz.worker.protocol import ReadBack

Reading = dict[str, tuple[Node, Array]]
"""For each result of a layer, the node that gives it, and its value."""
Evaluate = Callable[[Layer, Mapping[str, Array]], Sequence[Array]]
"""A function that returns the results of a layer with no record, if it can, given known values."""


@dataclass(frozen=True, eq=False)
class Translation:
    """A model as a program, as far as its operators have records."""

    program: Program
    """The layers that have records. The results of the other layers are among its inputs."""
    lacking: list[str]
    """The operators of the layers that have no record."""
    outputs: tuple[str, ...]
    """The names of the model's outputs, in the model's order."""
    conditions: Mapping[str, Array] = field(default_factory=dict)
    """The value that each branch condition had when control flow was unrolled, by its name."""
    layers: Sequence[Layer] = ()
    """The model's layers. Each node has the name of one of their results."""
    whole: Program | None = None
    """All the layers, with the model's own inputs and outputs, if every output has a value.

    A layer that has no record is an opaque node there.
    """


def translate_layers(
    source: str,
    module: ReadBack,
    given: Mapping[str, Array],
    evaluate: Evaluate = lambda layer, values: (),
) -> Translation:
    """Match each layer to a record, and return the translation, with the `given` inputs.

    What depends on a layer with neither a record nor results is left out. Raises `IllTyped` for a
    tensor that is too large, or if the nodes do not give the results that the module came with.
    """
    values, nodes = {**module.constants, **given}, dict[str, Node]()
    opaque, lacking = dict[str, Array](), list[Layer]()
    kept = [*module.outputs, *module.conditions]
    last_uses = {arg: layer for layer in module.layers for arg in layer.args} | dict.fromkeys(kept)
    for layer in module.layers:
        is_ready = all(arg in values for arg in layer.args)
        # A record may leave out results that no model reads, as batch_norm's statistics.
        is_lone = layer.results[1:] and last_uses.keys().isdisjoint(layer.results[1:])
        forms = [layer, *[replace(layer, results=layer.results[:1])] * bool(is_lone)] * is_ready
        if reading := next(filter(None, (match_layer(source, f, values) for f in forms)), None):
            for name, (node, x) in reading.items():
                nodes[name], values[name] = node, x
        else:
            results = dict(zip(layer.results, evaluate(layer, values), strict=False))
            nodes |= opaque_nodes(layer if is_ready else replace(layer, args=()), results)
            values, opaque = values | results, opaque | results
            for name in values.keys() & {*layer.args, *layer.results}:
                require_size(values[name].shape)  # It may have a record, and be too large.
            kept += layer.args
            lacking += [layer] * is_ready
        for name in (arg for arg in layer.args if last_uses[arg] is layer):
            values.pop(name, None)
    for name in values.keys() & module.results.keys():
        require(is_same(values[name], module.results[name], 1e-3), "its layers give other results")
    whole = opaque_program(source, given, module.constants, nodes, opaque, module.outputs)
    kept = [name for name in kept if (name in nodes and name not in opaque) or not lacking]
    program = replace(whole, outputs=tuple(dict.fromkeys(kept))).with_leaves(opaque)
    ops = list(dict.fromkeys(layer.op for layer in lacking))
    is_whole = all(name in values for name in module.outputs)
    return Translation(
        replace(program, outputs=tuple(n for n in program.outputs if n in nodes or n in values)),
        ops,
        module.outputs,
        module.conditions,
        module.layers,
        replace(whole.pruned(), inputs=whole.inputs) if is_whole else None,
    )


def opaque_nodes(layer: Layer, results: Iterable[str]) -> dict[str, Node]:
    """Return an opaque node for each of these results of the layer."""
    return {name: Node(OPAQUE + layer.label, (f"{name} given", *layer.args)) for name in results}


def opaque_program(
    source: str,
    inputs: Mapping[str, Array],
    constants: Mapping[str, Array],
    nodes: Mapping[str, Node],
    results: Mapping[str, Array],
    outputs: tuple[str, ...],
) -> Program:
    """Return a program whose opaque nodes have these results, which are further inputs of it."""
    given = {f"{name} given": x for name, x in results.items()}
    return Program(source, {**inputs, **given}, constants, nodes, outputs)


def match_layer(source: str, layer: Layer, values: Mapping[str, Array]) -> Reading | None:
    """Return the first way to express the layer with records, or None if there is none."""
    frontend = frontend_named(source)
    spelled = readings(source, layer, frontend.spellings(layer, values), values)
    if (transcriptions := frontend.transcriptions(layer, values)) is None:
        return next(spelled, None)
    if not (exact := next(readings(source, layer, transcriptions, values), None)):
        return None
    alike = (r for r in spelled if all(is_same(x, exact[name][1]) for name, (_, x) in r.items()))
    return next(alike, exact)


def is_same(x: Array, y: Array, share: float = 1e-6) -> bool:
    """Return whether two tensors have one type, and agree to this share of the largest of `y`."""
    if (x.dtype, x.shape) != (y.dtype, y.shape):
        return False
    if np.array_equal(x, y):
        return True
    scale = float(np.abs(y[np.isfinite(y)].astype("float64")).max(initial=0))
    return bool(np.allclose(x, y, rtol=0, atol=share * scale, equal_nan=True))


def readings(
    source: str, layer: Layer, candidates: Iterable[Node], values: Mapping[str, Array]
) -> Iterator[Reading]:
    """Yield the reading of each candidate for the layer that is well typed and documented."""
    for node in candidates:
        if not (op := frontend_named(source).operators.get(node.op)):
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
