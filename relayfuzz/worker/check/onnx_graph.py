"""An ONNX model, with onnxruntime as its reference."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import onnx
import onnxruntime
from onnx import helper, numpy_helper

from relayfuzz.worker.check.graph import Piece, StaticGraph, Watcher
from relayfuzz.worker.check.messages import InputSpec, Layer, Model, Refusal

RANDOM = r"^Random|Bernoulli|Multinomial"


def load_proto(path: str) -> Any:
    """Load an ONNX file. Raise `Refusal` if it is incomplete."""
    try:
        proto = onnx.load(path, format="protobuf")
    except Exception as error:
        raise Refusal(f"it is not a whole ONNX model ({gist(error)}); get it again") from None
    if not proto.graph.output:
        raise Refusal("it is not a whole ONNX model, as it has no outputs; get it again")
    return proto


def session_of(proto: Any) -> Any:
    """Return an onnxruntime session on one CPU thread, with graph optimisation off."""
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_cpu_mem_arena = False
    options.log_severity_level = 4
    providers = ["CPUExecutionProvider"]
    return onnxruntime.InferenceSession(proto.SerializeToString(), options, providers=providers)


class OnnxGraph(StaticGraph):
    """An ONNX model with a layer for each node. Control flow or sequences make it one layer."""

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self.proto = load_proto(model.path)
        graph = self.proto.graph
        self.outputs = tuple(output.name for output in graph.output)
        self.constants = {x.name: numpy_helper.to_array(x) for x in graph.initializer}
        self.nodes: list[Any] = []
        self.sessions: dict[tuple[Any, ...], Any] = {}
        try:
            whole = session_of(self.proto)
            results = whole.run(None, model.inputs)
        except Exception as error:
            raise Refusal(f"onnxruntime cannot run it on this input: {gist(error)}") from None
        if not all(hasattr(result, "dtype") for result in results):
            raise Refusal("an output is a sequence or a map; make them all tensors")
        self.whole = whole if any(map(has_more_than_tensors, graph.node)) else None
        if self.whole:
            ops = " ".join(["graph", *sorted(set(ops_in(graph)))])
            random = any(re.search(RANDOM, op) for op in ops.split())
            self.layers = [Layer(graph.name, ops, tuple(model.inputs), self.outputs, {}, random)]
        else:
            self.read(graph)
        self.literals.update(name for name, x in self.constants.items() if is_shape(x))
        self.run(ElementCounter(self))
        if paths := [layer.path for layer in self.layers if layer.random]:
            self.diagnoses.append(
                f"The model draws random numbers, in {', '.join(paths[:3])}, so it gives another "
                "result on each run. What depends on them was not judged."
            )

    def read(self, graph: Any) -> None:
        """Record each node as a layer, or as a constant if it is a `Constant`."""
        for node in graph.node:
            if node.op_type == "Constant":
                (self.constants[node.output[0]],) = session_of(
                    self.single_node_model(node, {})
                ).run(None, {})
                if not self.constants[node.output[0]].ndim:
                    self.literals.add(node.output[0])
                continue
            args, results = (tuple(filter(None, names)) for names in (node.input, node.output))
            trains = node.op_type == "Dropout" and len(args) > 2 and self.constants.get(args[2])
            random = bool(trains or re.search(RANDOM, node.op_type))
            path = node.name or results[0]
            self.layers.append(Layer(path, node.op_type, args, results, random=random))
            self.nodes.append(node)

    @staticmethod
    def input_specs(path: str) -> list[InputSpec]:
        graph = load_proto(path).graph
        weights = {x.name for x in graph.initializer}
        return [spec_of(value) for value in graph.input if value.name not in weights]

    def apply(self, index: int, args: list[Any]) -> list[Any]:
        try:
            return self.run_layer(index, args)
        except Exception as error:  # Its errors have no base class of their own.
            path = self.layers[index].path
            raise Refusal(f"onnxruntime cannot run `{path}` alone: {gist(error)}") from None

    def run_layer(self, index: int, args: list[Any]) -> list[Any]:
        """Run one layer in onnxruntime. Its session is kept for arguments of the same shapes."""
        layer = self.layers[index]
        if self.whole:
            return list(self.whole.run(None, dict(zip(layer.args, args))))
        inputs = {f"given{i}": x for i, x in enumerate(args)}
        if (key := (index, *(x.shape for x in args))) not in self.sessions:
            node = rewired(self.nodes[index], replace(layer, args=tuple(inputs)))
            self.sessions[key] = session_of(self.single_node_model(node, inputs))
        return [y.copy() for y in self.sessions[key].run(None, inputs)]

    def single_node_model(self, node: Any, inputs: dict[str, Any]) -> Any:
        """Return a model of this one node."""
        return self.model_of([node], Piece({}, inputs, {}, list(filter(None, node.output))))

    def model_of(self, nodes: list[Any], piece: Piece) -> Any:
        """Return a model of these nodes, with the piece's inputs, constants and outputs."""
        inputs = [
            helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(x.dtype), x.shape)
            for name, x in piece.inputs.items()
        ]
        outputs = [onnx.ValueInfoProto(name=name) for name in piece.outputs]
        weights = [numpy_helper.from_array(x, name) for name, x in piece.constants.items()]
        functions = self.proto.functions  # They may hold weights, so they go only where needed.
        calls_one = {node.op_type for node in nodes} & {function.name for function in functions}
        return helper.make_model(
            helper.make_graph(nodes, "part", inputs, outputs, weights),
            opset_imports=self.proto.opset_import,
            functions=functions if calls_one else (),
            ir_version=max(self.proto.ir_version, 4),
        )

    def write(self, piece: Piece, path: str) -> None:
        nodes = [rewired(self.nodes[index], layer) for index, layer in piece.layers.items()]
        proto = onnx.shape_inference.infer_shapes(self.model_of(nodes, piece))
        clear_metadata(proto)
        onnx.save(proto, path, format="protobuf")


class ElementCounter(Watcher):
    """A watcher that adds the size of each layer's results to the graph's `elements`."""

    def __init__(self, graph: OnnxGraph) -> None:
        self.graph = graph

    def after(self, layer: Layer, args: list[Any], results: list[Any]) -> None:
        self.graph.elements += sum(y.size for y in results)


def rewired(node: Any, layer: Layer) -> Any:
    """Return a copy of the node that reads the layer's arguments. Omitted inputs stay omitted."""
    copy, args = onnx.NodeProto(), iter(layer.args)
    copy.CopyFrom(node)
    copy.input[:] = [next(args) if name else "" for name in node.input]
    return copy


def clear_metadata(message: Any) -> None:
    """Clear all doc strings and metadata, in which exporters keep their stack traces."""
    for field, value in message.ListFields():
        if field.name in ("doc_string", "metadata_props"):
            message.ClearField(field.name)
        elif field.message_type:
            for part in [value] if hasattr(value, "ListFields") else value:
                clear_metadata(part)


def is_shape(x: Any) -> bool:
    """Return whether a constant looks like extents, axes or padding, which are tensors in ONNX."""
    return bool(x.dtype == "int64" and x.ndim <= 1 and x.size <= 10)


def has_more_than_tensors(node: Any) -> bool:
    """Return whether the node has a subgraph, or works on sequences or optionals."""
    has_body = any(attribute.HasField("g") for attribute in node.attribute)
    return has_body or re.search("(?<!Reverse)Sequence|Optional", node.op_type) is not None


def ops_in(graph: Any) -> Iterator[str]:
    """Yield the operator of each node, including those in subgraphs."""
    for node in graph.node:
        yield node.op_type
        for attribute in node.attribute:
            yield from ops_in(attribute.g)


def spec_of(value: Any) -> InputSpec:
    if not value.type.HasField("tensor_type"):
        raise Refusal(f"its input `{value.name}` is no tensor")
    kind = value.type.tensor_type
    shape = tuple(dim.dim_value if dim.dim_value > 0 else None for dim in kind.shape.dim)
    dtype = helper.tensor_dtype_to_np_dtype(kind.elem_type).name
    return InputSpec(value.name, shape if kind.HasField("shape") else None, dtype)


def gist(error: Exception) -> str:
    """Return the error on one line, in at most 300 characters."""
    return " ".join(str(error).split())[:300]
