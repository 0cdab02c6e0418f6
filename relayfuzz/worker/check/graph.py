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
    """Sees each layer of a run. This one does nothing."""

    def before(self, layer: Layer, args: list[Any]) -> list[Any]:
        """The arguments to use in place of these."""
        return args

    def after(self, layer: Layer, args: list[Any], results: list[Any]) -> None:
        """It may change the results in place."""


class Enough(Exception):
    """A watcher ends the run."""


class Graph(ABC):
    """Each format fills in the attributes when it is opened, or raises `Refusal`."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.layers: list[Layer] = []
        self.constants: Tensors = {}
        self.literals: set[str] = set()
        """The names of the constants that are part of the code, and are no weights."""
        self.outputs: tuple[str, ...] = ()
        self.elements = 0
        self.diagnoses: list[str] = []

    @staticmethod
    @abstractmethod
    def input_specs(path: str) -> list[InputSpec]: ...

    @abstractmethod
    def run(self, watcher: Watcher) -> list[Any]:
        """The outputs, by the reference."""

    @abstractmethod
    def write(self, piece: Piece, path: str) -> None:
        """Save the piece as a model, with nothing in it of the machine that made the original."""

    def rewrite(self, constants: Tensors, path: str) -> Model:
        """Save the whole model as `write` would, with these constants in place of its own."""
        if any(map(is_opaque, self.layers)):
            raise Refusal("it cannot be taken apart")
        self.constants = {**self.constants, **constants}
        return cut(self, range(len(self.layers)), False, path).model


@dataclass(frozen=True, eq=False)
class Piece:
    """Some layers of a graph, on their way to becoming a model."""

    layers: dict[int, Layer]
    """By their index in the graph, with new names for the arguments that come from outside."""
    inputs: Tensors
    constants: Tensors
    outputs: list[str]


class StaticGraph(Graph):
    """One whose layers have no side effects, so that each can be evaluated alone."""

    @abstractmethod
    def apply(self, index: int, args: list[Any]) -> list[Any]: ...

    def run(self, watcher: Watcher) -> list[Any]:
        values = {**self.constants, **self.model.inputs}
        for index, layer in enumerate(self.layers):
            args = [values[name] for name in layer.args]
            results = self.apply(index, watcher.before(layer, args))
            watcher.after(layer, args, results)
            values.update(zip(layer.results, results))
        return [values[name] for name in self.outputs]


class Collector(Watcher):
    """Keeps these values, as they are when a layer from `start` on first reads them."""

    def __init__(self, names: set[str], start: int) -> None:
        self.names = names
        self.to_pass = start
        self.values: Tensors = {}

    def before(self, layer: Layer, args: list[Any]) -> list[Any]:
        self.to_pass -= 1
        for name, x in zip(layer.args, args if self.to_pass < 0 else ()):
            if name in self.names and name not in self.values:
                self.values[name] = x.copy()
        if len(self.values) == len(self.names):
            raise Enough
        return args


def values_read(graph: Graph, names: set[str], start: int = 0) -> Tensors:
    collector = Collector(names, start)
    try:
        graph.run(collector)
    except Enough:
        return collector.values
    raise LookupError("a second run took another course")


def fed_by(inputs: Iterable[str], layers: Sequence[Layer]) -> set[str]:
    """These values, and all that the layers compute from them."""
    names = set(inputs)
    for layer in layers:
        if names.intersection(layer.args):
            names.update(layer.results)
    return names


def cut(graph: Graph, chosen: Sequence[int], apart: bool, path: str) -> Part:
    """These layers, with the reference's values in place of the others.

    If they are to be `apart`, no layer reads another's result either.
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
    """The results that the rest of the model needs, and one of each layer that nothing reads."""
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
