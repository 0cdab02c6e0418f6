"""A user's ONNX model, as `check` needs it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import onnx
from onnx import helper

from relayfuzz.frontends.onnx.conversions import file_conversion
from relayfuzz.frontends.onnx.evaluation import value_info
from relayfuzz.frontends.onnx.importer import loading, protos
from relayfuzz.frontends.onnx.importer.forms import Forms
from relayfuzz.frontends.onnx.importer.protos import DTYPE_OF, OWN_DOMAINS, Proto
from relayfuzz.frontends.onnx.importer.references import answer_on
from relayfuzz.frontends.onnx.records import RANDOM
from relayfuzz.operators.dynamic import DYNAMIC
from relayfuzz.program.backend import Backend
from relayfuzz.program.case import ModelFile
from relayfuzz.program.graph import Node
from relayfuzz.program.saved_model import Answer, SavedModel
from relayfuzz.program.tensors import Array, Shape
from relayfuzz.worker.check.messages import Layer, Refusal
from relayfuzz.worker.protocol import ReadBack

MARKED = " marked"
"""The suffix of an input's name, once its symbolic extents have been marked."""


class OnnxModel(SavedModel):
    """The model in an ONNX file. Making one raises `Refusal` if it is broken or invalid.

    A layer is a node. One that reads what no program holds, such as a sequence, takes in the nodes
    that give it that.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.original, self.has_external_data = loading.load(path)
        types = loading.checked_types(self.original)
        self.model = loading.inlined(self.original)
        types = types if self.model is self.original else loading.checked_types(self.model)
        graph = self.model.graph
        self.opsets = {
            "" if x.domain in OWN_DOMAINS else x.domain: x.version for x in self.model.opset_import
        }
        self.stored = {x.name: x for x in graph.initializer}
        self.stored |= {n.output[0]: x for n in graph.node if (x := protos.constant_in(n))}
        self.nodes = [node for node in graph.node if not protos.constant_in(node)]
        self.constants = dict(plain_constants(self.stored))
        self.inputs = [x for x in graph.input if x.name not in self.stored]
        self.input_specs = [loading.spec_of(x) for x in self.inputs if loading.is_plain(x.type)]
        self.foreign = {name for name, kind in types.items() if kind.elem_type not in DTYPE_OF}
        """The results of nodes that no program can hold."""
        self.obstacles = list(obstacles(self.inputs, graph.output))
        self.runs: dict[tuple[str, ...], list[Proto]] = {}
        """The nodes of each layer, by its results."""
        self.layers = list(self.read_layers())
        self.literals = [x for x in self.constants.values() if protos.is_literal(x)]

    def read_layers(self) -> Iterator[Layer]:
        outputs = {x.name for x in self.model.graph.output}
        behind: dict[str, list[int]] = {}
        for index, node in enumerate(self.nodes):
            earlier = (i for name in protos.names_read(node) for i in behind.get(name, ()))
            indices = sorted({*earlier, index})
            behind |= dict.fromkeys(self.foreign.intersection(node.output), indices)
            run = [self.nodes[i] for i in indices]
            if results := tuple(name for name in node.output if name and name not in self.foreign):
                yield self.layer_of(run, results)
            if returned := tuple(name for name in node.output if name in outputs & self.foreign):
                yield replace(self.layer_of(run, returned), attrs={"candidates": []})

    def layer_of(self, run: list[Proto], results: tuple[str, ...]) -> Layer:
        """Return the layer of these nodes. Its attributes are what `spellings` needs."""
        self.runs[results] = run
        candidates = list(Forms(run, results, self.opsets, self.constants).candidates())
        held = (arg for node in candidates for arg in node.args if arg in self.constants)
        read = (name for name in read_by(run) if name in self.constants or name not in self.stored)
        args = tuple(dict.fromkeys([*read, *held]))
        constants = (arg for arg in args if arg in self.constants)
        literals = frozenset(arg for arg in constants if protos.is_literal(self.constants[arg]))
        is_random = any(x.op_type.startswith(RANDOM) for x in protos.nodes_within(run[-1]))
        attrs = {"candidates": candidates, "literals": literals}
        return Layer(run[-1].name or results[0], run[-1].op_type, args, results, attrs, is_random)

    def symbols(self) -> Iterator[tuple[str, int, str]]:
        """Yield the input, the axis and the name of each symbolic extent."""
        for value in self.inputs:
            for axis, dim in enumerate(value.type.tensor_type.shape.dim):
                if not loading.is_fixed(dim) and loading.is_plain(value.type):
                    yield value.name, axis, dim.dim_param or f"{value.name} {axis}"

    def keeps_symbols(self, shapes: Mapping[str, Shape]) -> bool:
        sizes = {(symbol, shapes[name][axis]) for name, axis, symbol in self.symbols()}
        dims = (dim for x in self.inputs for dim in x.type.tensor_type.shape.dim)
        has_ranks = all(spec.shape is not None for spec in self.input_specs)
        is_negative = any(dim.dim_value < 0 for dim in dims)
        return has_ranks and not is_negative and 0 < len(sizes) == len(dict(sizes))

    def module(self, *, is_symbolic: bool) -> ReadBack:
        symbols = list(self.symbols()) if is_symbolic else []
        numbers = {symbol: i for i, symbol in enumerate(dict.fromkeys(s for *_, s in symbols))}
        marks, marked = [], {name: name + MARKED for name, *_ in symbols}
        for name, result in marked.items():
            extents = {axis: f"n{numbers[symbol]}" for of, axis, symbol in symbols if of == name}
            attrs = {"axes": tuple(extents), "extents": tuple(extents.values())}
            candidates = {"candidates": [Node(DYNAMIC, (name,), attrs)]}
            marks.append(Layer(name, DYNAMIC, (name,), (result,), candidates))
        layers = [*marks, *(rerouted(layer, marked) for layer in self.layers)]
        outputs = tuple(x.name for x in self.model.graph.output)
        weights = {name for name, x in self.constants.items() if not protos.is_literal(x)}
        return ReadBack(layers, self.constants, outputs, weights=weights)

    def evaluate(self, layer: Layer | None, values: Mapping[str, Array]) -> Answer:
        if layer and self.foreign.intersection(layer.results):
            return Answer()
        run = self.runs[layer.results] if layer else self.nodes
        outputs = layer.results if layer else [x.name for x in self.model.graph.output]
        given = {name for node in run for name in node.output}
        read = [name for name in dict.fromkeys([*read_by(run), *outputs]) if name not in given]
        sparse = {x.values.name: x for x in self.model.graph.sparse_initializer}
        known = {name.removesuffix(MARKED): x for name, x in values.items()}
        fed = [name for name in read if name not in self.stored and name not in sparse]
        if not known.keys() >= set(fed):
            return Answer()
        feeds = {name: known[name] for name in fed}
        graph = helper.make_graph(run, "part", list(map(value_info, feeds, feeds.values())), [])
        graph.output.extend(onnx.ValueInfoProto(name=name) for name in outputs)
        graph.sparse_initializer.extend(sparse[name] for name in read if name in sparse)
        for name in (name for name in read if name in self.stored):
            graph.initializer.append(self.stored[name])
            graph.initializer[-1].name = name
        version = loading.known_version(self.model)
        model = helper.make_model(graph, opset_imports=self.model.opset_import, ir_version=version)
        return answer_on(model, feeds, f"its {layer.op} `{layer.path}`" if layer else "it")

    def file(self, backend: Backend, shapes: Mapping[str, Shape], spare: Path) -> ModelFile:
        elements = self.original.ByteSize() // 4
        is_public = (
            len(self.literals) == len(self.constants)
            and self.constants.keys() >= self.stored.keys()
            and all(x.attrs["candidates"] or x.results[0] in self.foreign for x in self.layers)
            and not (self.original.functions or self.original.graph.sparse_initializer)
        )
        if is_public:
            protos.clear_metadata(self.original)
        path = self.path
        if is_public or (self.has_external_data and 4 * elements < onnx.checker.MAXIMUM_PROTOBUF):
            onnx.save(self.original, path := spare, format="protobuf")
        names = tuple(spec.name for spec in self.input_specs)
        attributes = (x for node in self.original.graph.node for x in node.attribute)
        trains = any(x.name == "training_mode" and x.i for x in attributes)
        return replace(
            file_conversion(backend, path.absolute(), names, shapes, trains=trains),
            is_static=all(name in shapes for name, *_ in self.symbols()),
            elements=elements,
            is_public=is_public,
        )


def plain_constants(stored: Mapping[str, Proto]) -> Iterator[tuple[str, Array]]:
    """Yield the values of each tensor that a program can hold. Raises `Refusal`."""
    for name, tensor in stored.items():
        try:
            if tensor.data_type in DTYPE_OF:
                yield name, protos.array_of(tensor)
        except ValueError as error:
            cause = f"its tensor `{name}` is damaged ({loading.gist(error)})"
            raise Refusal(f"{cause}; get the model and its data again") from None


def obstacles(inputs: Sequence[Proto], outputs: Sequence[Proto]) -> Iterator[str]:
    """Yield a clause for each input or output whose values cannot pass to or from TVM."""
    for side, values in (("input", inputs), ("output", outputs)):
        for value in values:
            kind = value.type
            element = kind.sequence_type.elem_type if side == "output" else kind
            is_untyped = side == "output" and not kind.WhichOneof("value")
            if not (loading.is_plain(kind) or loading.is_plain(element) or is_untyped):
                yield f"its {side} `{value.name}` is {loading.described(kind)}"


def read_by(run: Sequence[Proto]) -> list[str]:
    """Return the values that these nodes read, and none of them gives."""
    given = {name for node in run for name in node.output}
    return [name for node in run for name in protos.names_read(node) if name not in given]


def rerouted(layer: Layer, names: Mapping[str, str]) -> Layer:
    """Return the layer with these other names for some of its arguments."""

    def route(args: Sequence[str]) -> tuple[str, ...]:
        return tuple(names.get(arg, arg) for arg in args)

    candidates = [replace(node, args=route(node.args)) for node in layer.attrs["candidates"]]
    return replace(layer, args=route(layer.args), attrs=layer.attrs | {"candidates": candidates})
