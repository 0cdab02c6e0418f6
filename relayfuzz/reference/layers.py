"""Finds the nodes that compute the same as the layers of a model."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

import numpy as np

from relayfuzz.program.frontend import frontend_named
from relayfuzz.program.graph import Node, Program
from relayfuzz.program.tensors import Array, IllTyped, require_size
from relayfuzz.reference.documented import violations
from relayfuzz.reference.validate import results_of, typed_attrs, with_implied
from relayfuzz.worker.check.messages import Layer
from relayfuzz.worker.protocol import ReadBack

Reading = dict[str, tuple[Node, Array]]
"""For each result of a layer, the node that gives it, and its value."""


@dataclass(frozen=True, eq=False)
class Translation:
    """A model as a program, as far as its operators have records."""

    program: Program
    """The layers that have records. The results of the other layers are among its inputs."""
    lacking: list[str]
    """The operators of the layers that have no record."""
    outputs: tuple[str, ...]
    """The names of the model's outputs, in the model's order."""
    conditions: Mapping[str, bool] = field(default_factory=dict)
    """The value that each branch condition had when control flow was unrolled, by its name."""


def translate_layers(
    source: str,
    module: ReadBack,
    given: Mapping[str, Array],
    results: Callable[[], Mapping[str, Array]] = dict,
) -> Translation:
    """Match each layer to a record, and return the translation, with the `given` inputs.

    `results` returns values for the results of layers. A layer without a record gets its own from
    there, or else what depends on it is left out. Raises `IllTyped` for a tensor that is too large.
    """
    # The results may come from TVM, which is under test, so they are asked for only if need be.
    recorded = results() if frontend_named(source).guesses_layers else {}
    inputs, values = dict(given), {**module.constants, **given}
    nodes: dict[str, Node] = {}
    outputs, lacking = list(module.outputs), []
    used = set(outputs).union(*(layer.args for layer in module.layers))
    for layer in module.layers:
        forms = [layer] if all(arg in values for arg in layer.args) else []
        # A record may leave out results that no model reads, as batch_norm's statistics.
        if forms and layer.results[1:] and used.isdisjoint(layer.results[1:]):
            forms.append(replace(layer, results=layer.results[:1]))
        matches = (match_layer(source, form, values, recorded) for form in forms)
        if reading := next(filter(None, matches), None):
            for name, (node, x) in reading.items():
                nodes[name], values[name] = node, x
            continue
        inputs |= {name: results()[name] for name in layer.results if name in results()}
        values |= inputs
        for name in values.keys() & {*layer.args, *layer.results}:
            require_size(values[name].shape)  # It may have a record, and be too large.
        outputs += layer.args
        lacking += [layer.op] * bool(forms)
    kept = [name for name in outputs if name in nodes or not lacking]
    program = Program(source, inputs, module.constants, nodes, tuple(dict.fromkeys(kept)))
    return Translation(program.pruned(), list(dict.fromkeys(lacking)), module.outputs)


def match_layer(
    source: str, layer: Layer, values: Mapping[str, Array], recorded: Mapping[str, Array]
) -> Reading | None:
    """Return the first way to express the layer with records, or None if there is none.

    Where the frontend only guesses at layers, the match must also give the `recorded` values.
    """
    is_sure = not frontend_named(source).guesses_layers
    for reading in readings(source, layer, values):
        if is_sure or all(is_same(x, recorded[name]) for name, (_, x) in reading.items()):
            return reading
    return None


def is_same(x: Array, y: Array) -> bool:
    """Return whether two tensors have one type, and agree to a millionth of the largest of `y`."""
    if (x.dtype, x.shape) != (y.dtype, y.shape):
        return False
    scale = float(np.abs(y[np.isfinite(y)].astype("float64")).max(initial=0))
    return bool(np.allclose(x, y, rtol=0, atol=1e-6 * scale, equal_nan=True))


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
