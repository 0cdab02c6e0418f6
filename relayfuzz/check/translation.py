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
    program: Program
    """Of the layers that have records. The results of the others are among its inputs."""
    lacking: list[str]
    """The operators of those others."""
    outputs: tuple[str, ...]
    """The model's, in its own order."""
    conditions: Mapping[str, bool] = field(default_factory=dict)
    """Where control flow was unrolled, the way that each branch was taken to go."""


def translate(workspace: Workspace, model: Model, summary: ModelSummary) -> Translation | None:
    """Return None for ONNX, for control flow, and for a model past the limits of a case."""
    if CONVERSIONS[model.format].source not in FRONTENDS or any(map(is_opaque, summary.layers)):
        return None
    if (
        summary.layers[MAX_NODES:]
        or summary.elements + summary.stored_elements > MAX_TOTAL_ELEMENTS
    ):
        return None
    with suppress(Refusal, Invalid, IllTyped):
        translation = assembled(workspace, model, summary)
        case = Case(translation.program, Run(executors=default_backend().all_executors))
        if not case.program.outputs or bytes_to_judge(case) <= MAX_BYTES:
            return translation
    return None


def relay_translation(workspace: Workspace, model: Model) -> Translation | None:
    """Translate a Relay module. With control flow, that is the way that these inputs take."""
    if not any(map(is_opaque, (summary := workspace.models.summary(model)).layers)):
        return translate(workspace, model, summary)
    with suppress(Refusal):
        flat, ways = workspace.models.unrolled(model, MAX_NODES, str(workspace.new_path(".json")))
        if translation := translate(workspace, flat, workspace.models.summary(flat)):
            count = len(summary.outputs)
            conditions = dict(zip(translation.outputs[count:], ways, strict=True))
            return replace(translation, outputs=translation.outputs[:count], conditions=conditions)
    return None


def cases_of(translations: Iterable[Translation], run: Run) -> list[Case]:
    """Return their programs as cases. Those that differ only in their inputs share one."""
    alike: dict[str, list[Program]] = defaultdict(list)
    for program in (t.program for t in translations if t.program.nodes):
        types = {name: (x.dtype, x.shape) for name, x in program.leaves.items()}
        data = [digest(x) for x in program.constants.values()]
        alike[repr((types, data, program.nodes, program.outputs))].append(program)
    return [Case(first, run, tuple(p.inputs for p in more)) for first, *more in alike.values()]


def assembled(workspace: Workspace, model: Model, summary: ModelSummary) -> Translation:
    """Raises `IllTyped` for a tensor that is past the limits."""
    source = CONVERSIONS[model.format].source
    constants, inputs = workspace.models.constants(model), dict(model.inputs)
    # To evaluate Relay takes TVM, which is the thing in doubt. It is done only where it must be.
    recorded = workspace.models.values(model) if frontend_named(source).guesses_layers else {}
    values = constants | inputs
    nodes: dict[str, Node] = {}
    outputs, lacking = list(summary.outputs), []
    used = set(outputs).union(*(layer.args for layer in summary.layers))
    for layer in summary.layers:
        reading = matching(source, layer, values, recorded)
        # A record may leave out results that no model reads, as batch_norm's statistics.
        if not reading and layer.results[1:] and used.isdisjoint(layer.results[1:]):
            reading = matching(source, replace(layer, results=layer.results[:1]), values, recorded)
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


def matching(
    source: str, layer: Layer, values: Mapping[str, Array], recorded: Mapping[str, Array]
) -> Reading | None:
    """Return the layer's first reading. One that is only a guess must give the recorded values."""
    is_sure = not frontend_named(source).guesses_layers
    for reading in readings(source, layer, values):
        if is_sure or all(is_same(x, recorded[name]) for name, (_, x) in reading.items()):
            return reading
    return None


def is_same(x: Array, y: Array) -> bool:
    if (x.dtype, x.shape) != (y.dtype, y.shape):
        return False
    scale = float(np.abs(y[np.isfinite(y)].astype("float64")).max(initial=0))
    return bool(np.allclose(x, y, rtol=0, atol=1e-6 * scale, equal_nan=True))
