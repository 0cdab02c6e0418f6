"""Turns a model into a program, so that the judge, the shrinker and the reports can take it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

import numpy as np

from relayfuzz.check.conversion import CONVERSIONS
from relayfuzz.check.workspace import Workspace
from relayfuzz.program.backend import default_backend
from relayfuzz.program.case import Case, Run
from relayfuzz.program.frontend import FRONTENDS, frontend_named
from relayfuzz.program.graph import MAX_NODES, Node, Program
from relayfuzz.program.tensors import Array, IllTyped, digest, require_size
from relayfuzz.reference.footprint import MAX_BYTES, bytes_to_judge
from relayfuzz.reference.layers import Reading, readings
from relayfuzz.reference.validate import MAX_TOTAL_ELEMENTS, Invalid
from relayfuzz.worker.check.families import is_opaque
from relayfuzz.worker.check.messages import Layer, Model, ModelSummary, Refusal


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


def translate(workspace: Workspace, model: Model, summary: ModelSummary) -> Translation | None:
    """Return the model as a program, or None for ONNX, control flow or a model that is too big."""
    if CONVERSIONS[model.format].source not in FRONTENDS or any(map(is_opaque, summary.layers)):
        return None
    if (
        summary.layers[MAX_NODES:]
        or summary.elements + summary.stored_elements > MAX_TOTAL_ELEMENTS
    ):
        return None
    with suppress(Refusal, Invalid, IllTyped):
        translation = build_translation(workspace, model, summary)
        case = Case(translation.program, Run(executors=default_backend().all_executors))
        if not case.program.outputs or bytes_to_judge(case) <= MAX_BYTES:
            return translation
    return None


def relay_translation(workspace: Workspace, model: Model) -> Translation | None:
    """Translate a Relay module. Control flow is unrolled along the path that its inputs take."""
    if not any(map(is_opaque, (summary := workspace.models.summary(model)).layers)):
        return translate(workspace, model, summary)
    with suppress(Refusal):
        unrolled_model, branches = workspace.models.unrolled(
            model, MAX_NODES, str(workspace.new_path(".json"))
        )
        if translation := translate(
            workspace, unrolled_model, workspace.models.summary(unrolled_model)
        ):
            count = len(summary.outputs)
            conditions = dict(zip(translation.outputs[count:], branches, strict=True))
            return replace(translation, outputs=translation.outputs[:count], conditions=conditions)
    return None


def cases_of(translations: Iterable[Translation], run: Run) -> list[Case]:
    """Return the translations as cases. Programs that differ only in their inputs share a case."""
    alike: dict[str, list[Program]] = defaultdict(list)
    for program in (t.program for t in translations if t.program.nodes):
        types = {name: (x.dtype, x.shape) for name, x in program.leaves.items()}
        data = [digest(x) for x in program.constants.values()]
        alike[repr((types, data, program.nodes, program.outputs))].append(program)
    return [Case(first, run, tuple(p.inputs for p in more)) for first, *more in alike.values()]


def build_translation(workspace: Workspace, model: Model, summary: ModelSummary) -> Translation:
    """Match each layer to a record, and return the translation.

    Raise `IllTyped` for a tensor that is past the limits of a case.
    """
    source = CONVERSIONS[model.format].source
    constants, inputs = workspace.models.constants(model), dict(model.inputs)
    # Evaluating Relay needs TVM, which is under test, so it is done only where it must be.
    recorded = workspace.models.values(model) if frontend_named(source).guesses_layers else {}
    values = constants | inputs
    nodes: dict[str, Node] = {}
    outputs, lacking = list(summary.outputs), []
    used = set(outputs).union(*(layer.args for layer in summary.layers))
    for layer in summary.layers:
        reading = match_layer(source, layer, values, recorded)
        # A record may leave out results that no model reads, as batch_norm's statistics.
        if not reading and layer.results[1:] and used.isdisjoint(layer.results[1:]):
            reading = match_layer(
                source, replace(layer, results=layer.results[:1]), values, recorded
            )
        if reading:
            for name, (node, x) in reading.items():
                nodes[name], values[name] = node, x
        else:
            recorded = recorded or workspace.models.values(model)
            inputs |= {name: recorded[name] for name in layer.results}
            values |= inputs
            for name in (*layer.args, *layer.results):  # It may have a record, and be too large.
                require_size(values[name].shape)
            outputs += layer.args
            lacking.append(layer.op)
    kept = [name for name in outputs if name in nodes or not lacking]
    program = Program(source, inputs, constants, nodes, tuple(dict.fromkeys(kept)))
    return Translation(program.pruned(), list(dict.fromkeys(lacking)), summary.outputs)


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
