"""A model of any format as a list of layers, and the cutting of parts from it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from relayfuzz.worker.check.families import is_opaque
from relayfuzz.worker.check.messages import InputSpec, Layer, Model, Part, Refusal, Tensors


class Watcher:
    """Hooks that are called around each layer of a run. Those of this base class do nothing."""

    def before(self, layer: Layer, args: list[Any]) -> list[Any]:
        """Return the arguments that the layer is to use in place of `args`."""
        return args

    def after(self, layer: Layer, args: list[Any], results: list[Any]) -> None:
        """Look at a layer's results, and perhaps change them in place."""


class ResultRecorder(Watcher):
    """A watcher that keeps a copy of every layer's results."""

    def __init__(self) -> None:
        self.values: Tensors = {}

    def after(self, layer: Layer, args: list[Any], results: list[Any]) -> None:
        self.values.update({name: y.copy() for name, y in zip(layer.results, results)})


class StopRun(Exception):
    """Raised by a watcher to end the run early."""


class Graph(ABC):
    """An opened model. A format's subclass fills in the attributes, or raises `Refusal`."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.layers: list[Layer] = []
        self.constants: Tensors = {}
        self.literals: set[str] = set()
        """The names of the constants that are part of the code, and not weights."""
        self.outputs: tuple[str, ...] = ()
        self.elements = 0
        self.diagnoses: list[str] = []

    @staticmethod
    @abstractmethod
    def input_specs(path: str) -> list[InputSpec]:
        """Return the inputs that the model in this file asks for."""

    @abstractmethod
    def run(self, watcher: Watcher) -> list[Any]:
        """Run the model's reference, show each layer to the watcher, and return the outputs."""

    @abstractmethod
    def write(self, piece: Piece, path: str) -> None:
        """Save the piece as a model, without the original's source locations or doc strings."""

    def rewrite(self, constants: Tensors, path: str) -> Model:
        """Save the whole model as `write` would, with these constants in place of its own."""
        if any(map(is_opaque, self.layers)):
            raise Refusal("it cannot be taken apart")
        self.constants = {**self.constants, **constants}
        return cut(self, range(len(self.layers)), False, path).model


@dataclass(frozen=True, eq=False)
class Piece:
    """Some layers of a graph, with all that is needed to save them as a model."""

    layers: dict[int, Layer]
    """The layers by their index in the graph. Arguments from outside the piece are renamed."""
    inputs: Tensors
    constants: Tensors
    outputs: list[str]


class StaticGraph(Graph):
    """A graph whose layers have no side effects, so that each can be evaluated alone."""

    @abstractmethod
    def apply(self, index: int, args: list[Any]) -> list[Any]:
        """Run the layer at `index` on these arguments, and return its results."""

    def run(self, watcher: Watcher) -> list[Any]:
        values = {**self.constants, **self.model.inputs}
        for index, layer in enumerate(self.layers):
            args = [values[name] for name in layer.args]
            results = self.apply(index, watcher.before(layer, args))
            watcher.after(layer, args, results)
            values.update(zip(layer.results, results))
        return [values[name] for name in self.outputs]


class ArgumentCollector(Watcher):
    """A watcher that copies named values when a layer from index `start` on first reads them."""

    def __init__(self, names: set[str], start: int) -> None:
        self.names = names
        self.layers_to_skip = start
        self.values: Tensors = {}

    def before(self, layer: Layer, args: list[Any]) -> list[Any]:
        self.layers_to_skip -= 1
        for name, x in zip(layer.args, args if self.layers_to_skip < 0 else ()):
            if name in self.names and name not in self.values:
                self.values[name] = x.copy()
        if len(self.values) == len(self.names):
            raise StopRun
        return args


def values_read(graph: Graph, names: set[str], start: int = 0) -> Tensors:
    """Run the graph, and return these values as layers from index `start` on first read them."""
    collector = ArgumentCollector(names, start)
    try:
        graph.run(collector)
    except StopRun:
        return collector.values
    raise LookupError("a second run took another course")


def fed_by(inputs: Iterable[str], layers: Sequence[Layer]) -> set[str]:
    """Return the names in `inputs`, and those of all that the layers compute from them."""
    names = set(inputs)
    for layer in layers:
        if names.intersection(layer.args):
            names.update(layer.results)
    return names


def cut(graph: Graph, chosen: Sequence[int], apart: bool, path: str) -> Part:
    """Save the chosen layers as a model, with the reference's values in place of the others.

    With `apart`, the chosen layers read the reference's values in place of each other's too.
    """
    layers = [graph.layers[index] for index in chosen]
    made = set() if apart else {name for layer in layers for name in layer.results}
    read = dict.fromkeys(name for layer in layers for name in layer.args)
    outside = [name for name in read if name not in made and name not in graph.constants]
    values = graph.model.inputs
    if outside and (chosen[0] or not values.keys() >= set(outside)):
        values = values_read(graph, set(outside), chosen[0])
    renamed = {name: f"given{number}" for number, name in enumerate(outside)}
    varying = fed_by(graph.model.inputs, graph.layers)
    inputs = {renamed[name]: values[name] for name in outside if name in varying}
    fixed = {renamed[name]: values[name] for name in outside if name not in varying}
    fixed.update({name: graph.constants[name] for name in read if name in graph.constants})
    rewired = {
        index: replace(layer, args=tuple(renamed.get(name, name) for name in layer.args))
        for index, layer in zip(chosen, layers)
    }
    owners = outputs_of(graph, chosen, apart)
    model = replace(graph.model, path=path + Path(graph.model.path).suffix, inputs=inputs)
    graph.write(Piece(rewired, inputs, fixed, list(owners)), model.path)
    return Part(model, list(owners.values()))


def outputs_of(graph: Graph, chosen: Sequence[int], apart: bool) -> dict[str, int]:
    """Return the outputs of a part, each with the index of the layer that computes it.

    They are the results that the rest of the model needs, and the first result of each layer that
    nothing reads.
    """
    inside = set() if apart else set(chosen)
    used = {name for layer in graph.layers for name in layer.args}.union(graph.outputs)
    needed = set(graph.outputs).union(
        *(layer.args for index, layer in enumerate(graph.layers) if index not in inside)
    )
    owners = {}
    for index in chosen:
        results = graph.layers[index].results
        kept = [name for name in results if name in needed]
        owners.update(dict.fromkeys(kept if used.intersection(results) else results[:1], index))
    return owners
