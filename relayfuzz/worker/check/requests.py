"""Implements `messages.ModelRequests`. Formats are imported when they are first needed."""

from __future__ import annotations

import importlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import tvm

from relayfuzz.worker.check import capture, relay_graph, relay_text, tolerance
from relayfuzz.worker.check.families import is_opaque
from relayfuzz.worker.check.graph import Graph, Watcher, cut
from relayfuzz.worker.check.messages import (
    Expected,
    Format,
    InputSpec,
    Layer,
    Model,
    ModelSummary,
    Part,
    Refusal,
    Tensors,
)
from relayfuzz.worker.check.unrolling import UnrolledGraph
from relayfuzz.worker.protocol import Job, last_line
from relayfuzz.worker.steps import module_of

NO_BOUND = (2**31 - 1, 2**31, 2**63 - 1, 2**63)
"""What exporters write for a slice that is open at one end."""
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
    return capture.run_script(path, source, folder)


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


def looks_typed(x: Any) -> bool:
    """Return whether a constant is one that people write in code, and no result of training.

    That is a float of up to five digits, an integer, or a list of extents, axes or bounds.
    """
    if tolerance.is_float(x):
        return all(x.dtype.type(f"{value:.5g}") == value or value != value for value in x.flat)
    return not x.ndim or all(abs(n) <= 2**16 or abs(n) in NO_BOUND for n in x.tolist())


def constants(model: Model) -> Tensors:
    return open_graph(model).constants


class ResultRecorder(Watcher):
    """A watcher that keeps a copy of every layer's results."""

    def __init__(self) -> None:
        self.values: Tensors = {}

    def after(self, layer: Layer, args: list[Any], results: list[Any]) -> None:
        self.values.update({name: y.copy() for name, y in zip(layer.results, results)})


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
