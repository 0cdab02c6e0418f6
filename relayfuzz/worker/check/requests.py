"""Implements `messages.ModelRequests`. Formats are imported when they are first needed."""

from __future__ import annotations

import importlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import tvm

from relayfuzz.worker.check import capture, relay_graph, relay_text, tolerance
from relayfuzz.worker.check.families import is_opaque
from relayfuzz.worker.check.graph import Graph, ResultRecorder, cut
from relayfuzz.worker.check.literals import looks_typed
from relayfuzz.worker.check.messages import (
    Expected,
    Format,
    InputSpec,
    Model,
    ModelSummary,
    Part,
    Refusal,
    Tensors,
)
from relayfuzz.worker.check.unrolling import UnrolledGraph
from relayfuzz.worker.protocol import Job, last_line
from relayfuzz.worker.steps import module_of

GRAPHS = {
    "torchscript": ("torch_graph", "TorchGraph"),
    "relay": ("relay_graph", "RelayGraph"),
    "onnx": ("onnx_graph", "OnnxGraph"),
}


def graph_class(format: Format) -> Any:
    module, name = GRAPHS[format]
    return getattr(importlib.import_module(f"{__package__}.{module}"), name)


def open_graph(model: Model) -> Graph:
    graph: Graph = graph_class(model.format)(model)
    return graph


def check(request: str, *args: Any) -> Any:
    """Call the function of this module that `request` names. Return its result or a `Refusal`."""
    try:
        return globals()[request](*args)
    except Refusal as refusal:
        return refusal
    except tvm.TVMError as error:  # TVM stands in for the reference of a Relay module.
        return Refusal(last_line(error)[:300])


def missing_for_onnx() -> str:
    try:
        for name in ("onnx", "onnxruntime", "onnx.mapping"):  # TVM's converter needs the last.
            importlib.import_module(name)
    except ImportError as error:
        return str(error)
    return ""


def capture_script(path: str, source: str, folder: str) -> tuple[list[int], str]:
    return capture.capture_script(path, source, folder)


def parse_text(path: str, destination: str) -> list[str]:
    text = Path(path).read_text(encoding="utf-8-sig", errors="replace")
    mod, notes = relay_text.parsed(text, Path(path).name)
    Path(destination).write_text(tvm.ir.save_json(mod))
    return notes


def input_specs(format: Format, path: str) -> list[InputSpec]:
    return list(graph_class(format).input_specs(path))


def summary(model: Model) -> ModelSummary:
    graph = open_graph(model)
    leaves = [*model.inputs.values(), *graph.constants.values()]
    # A model that is one opaque layer cannot list its weights.
    hides_weights = model.format != "relay" and any(map(is_opaque, graph.layers))
    has_floats = any(map(tolerance.is_float, leaves)) or model.format != "relay"
    has_floats |= any("float" in str(layer.attrs.get("dtype")) for layer in graph.layers)
    literals = {n: x for n, x in graph.constants.items() if n in graph.literals and looks_typed(x)}
    return ModelSummary(
        graph.layers,
        graph.outputs,
        graph.elements,
        has_floats,
        graph.diagnoses,
        stored_elements=sum(x.size for x in leaves)
        + Path(model.path).stat().st_size // 4 * hides_weights,
        literals=literals,
        has_weights=hides_weights or len(literals) < len(graph.constants),
    )


def constants(model: Model) -> Tensors:
    return open_graph(model).constants


def values(model: Model) -> Tensors:
    open_graph(model).run(recorder := ResultRecorder())
    return recorder.values


def expected(model: Model) -> list[Expected]:
    return tolerance.expected(open_graph(model))


def part(model: Model, layers: Sequence[int], apart: bool, path: str) -> Part:
    return cut(open_graph(model), layers, apart, path)


def rewritten(model: Model, constants: Tensors, path: str) -> Model:
    return open_graph(model).rewrite(constants, path)


def unrolled(model: Model, max_layers: int, path: str) -> tuple[Model, list[bool]]:
    graph = UnrolledGraph(model, max_layers)
    graph.save(path)
    return Model("relay", path, model.inputs), list(graph.conditions.values())


def executor_limits(job: Job) -> dict[str, str]:
    return relay_graph.limits_of(module_of(job))
