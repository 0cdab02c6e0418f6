"""A Relay module, saved as JSON.

The worker has no independent reference for Relay. In its place, each operator is compiled alone and
without optimisation, so a comparison with it only compares TVM with itself.
"""

from __future__ import annotations

import inspect
import json
import math
from collections.abc import Iterator
from contextlib import suppress
from operator import attrgetter
from pathlib import Path
from typing import Any

import tvm
from tvm import relay

from relayfuzz.worker.check.graph import Piece, StaticGraph
from relayfuzz.worker.check.messages import InputSpec, Layer, Model, Refusal, Tensors
from relayfuzz.worker.relay.executors import compiled
from relayfuzz.worker.steps import tensors

UNOPTIMISED = {
    "opt_level": 0,
    "disabled_pass": ["tir.CommonSubexprElimTIR"],
    "config": {"tir.disable_vectorize": True},
}
"""The arguments of a PassContext that optimises as little as it can."""

kernels: dict[int, tuple[Any, Any]] = {}
"""Each module that has been compiled, with its compiled function, by its structural hash."""


class NotDataflow(Exception):
    """Raised on reading a module that has control flow, calls of functions or references."""


def load_module(path: str) -> Any:
    """Load a module and infer its types. Raise `Refusal` if it is ill-typed."""
    try:
        return relay.transform.InferType()(tvm.ir.load_json(Path(path).read_text()))
    except tvm.TVMError:
        raise Refusal("Relay's type checker rejects it") from None


def nodes_of(mod: Any) -> list[Any]:
    """Return the expressions of all the module's functions, in a fixed order."""
    nodes: list[Any] = []
    for name in sorted(text(var.name_hint) for var in mod.get_global_vars()):
        relay.analysis.post_order_visit(mod[name], nodes.append)
    return nodes


def is_tensors(kind: Any) -> bool:
    """Return whether a type is a tensor, or tuples that hold only tensors."""
    if isinstance(kind, relay.TupleType):
        return all(map(is_tensors, kind.fields))
    return isinstance(kind, relay.TensorType)


def tensor_types(kind: Any) -> list[Any]:
    """Return the fields of a type, with nested tuples flattened."""
    if isinstance(kind, relay.TupleType):
        return [tensor for field in kind.fields for tensor in tensor_types(field)]
    return [kind]


def extents(kind: Any) -> tuple[int | None, ...]:
    """Return the shape of a tensor type, with None for each dynamic extent."""
    return tuple(int(n) if isinstance(n, tvm.tir.IntImm) else None for n in kind.shape)


class RelayGraph(StaticGraph):
    """A Relay module with a layer for each operator call. Control flow makes it one layer."""

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self.mod = load_module(model.path)
        self.calls: list[tuple[Any, list[Any]]] = []
        """Each layer's call, and the names of its arguments, nested as its tuples are."""
        self.constant_nodes: dict[str, Any] = {}
        main = self.mod["main"]
        try:
            self.outputs = tuple(flatten(self.read(main)))
        except NotDataflow:
            self.outputs = tuple(f"%{i}" for i in range(len(tensor_types(main.ret_type))))
            ops = " ".join(["main", "with", *map(str, relay.analysis.list_op_freqs(self.mod))])
            params = tuple(text(param.name_hint) for param in main.params)
            self.layers, self.calls = [Layer("main", ops, params, self.outputs)], []
            self.constants, self.constant_nodes = {}, {}
            for node in nodes_of(self.mod):
                if isinstance(node, relay.Constant):
                    self.name(node, {})
        self.literals = {name for name, x in self.constants.items() if not x.ndim}

    def rewrite(self, constants: Tensors, path: str) -> Model:
        """Save the module with these constants, and without its source text or file name.

        The constants are changed in place, which keeps every `let` and all control flow.
        """
        for name, x in constants.items():
            self.constant_nodes[name].data.copyfrom(x)
        # A new module has no source map, which holds the whole text. Spans hold its file's name.
        mod = tvm.IRModule(dict(self.mod.functions.items()), self.mod.type_definitions)
        document = json.loads(tvm.ir.save_json(mod))
        for node in document["nodes"]:
            if node["type_key"] == "SourceName":
                node.pop("repr_b64", None)
                node["repr_str"] = "model"
        Path(f"{path}.json").write_text(json.dumps(document))
        return Model("relay", f"{path}.json", self.model.inputs)

    @staticmethod
    def input_specs(path: str) -> list[InputSpec]:
        main = load_module(path)["main"]
        if not is_tensors(main.ret_type):
            raise Refusal(f"@main returns {main.ret_type}; make it return tensors")
        for param in main.params:
            if not isinstance(param.checked_type, relay.TensorType):
                raise Refusal(f"%{param.name_hint} is no tensor; give @main tensors alone")
        return [
            InputSpec(text(p.name_hint), extents(p.checked_type), text(p.checked_type.dtype))
            for p in main.params
        ]

    def read(self, main: Any) -> Any:
        """Record the layers of `main`, and return the names of its results, nested as tuples."""
        names: dict[Any, Any] = {param: text(param.name_hint) for param in main.params}
        body, order = main.body, []
        while isinstance(body, relay.Let):
            order.append((body.var, body.value))
            body = body.body
        for var, value in [*order, (None, body)]:
            nodes: list[Any] = []
            relay.analysis.post_order_visit(value, nodes.append)
            for node in nodes:
                if node not in names and not isinstance(node, tvm.ir.Op):
                    names[node] = self.name(node, names)
            names[var] = names[value]
        return names[body]

    def name(self, node: Any, names: dict[Any, Any]) -> Any:
        """Record a node as a constant or a layer, and return its name, or a list for a tuple.

        `names` has those of its operands. Raise `NotDataflow` for any other kind of node.
        """
        if isinstance(node, relay.Constant):
            self.constants[name := f"meta[{len(self.constants)}]"] = node.data.numpy()
            self.constant_nodes[name] = node
            return name
        if isinstance(node, relay.Tuple):
            return [names[field] for field in node.fields]
        if isinstance(node, relay.TupleGetItem):
            return names[node.tuple_value][node.index]
        if not (isinstance(node, relay.Call) and isinstance(node.op, tvm.ir.Op)):
            raise NotDataflow
        args, types = [names[arg] for arg in node.args], tensor_types(node.checked_type)
        results = [f"%{len(self.layers)}.{i}" for i in range(len(types))]
        attrs = attributes(node)
        self.layers.append(
            Layer("", text(node.op.name), tuple(flatten(args)), tuple(results), attrs)
        )
        self.calls.append((node, args))
        self.elements += sum(math.prod(n or 1 for n in extents(kind)) for kind in types)
        return results if isinstance(node.checked_type, relay.TupleType) else results[0]

    def rebuild_call(self, index: int, args: Iterator[Any]) -> Any:
        """Return the call of the layer at `index`, on the next expressions of `args`."""

        def nested(names: Any) -> Any:
            return relay.Tuple(list(map(nested, names))) if isinstance(names, list) else next(args)

        call, names = self.calls[index]
        return relay.Call(call.op, list(map(nested, names)), call.attrs)

    def apply(self, index: int, args: list[Any]) -> list[Any]:
        mod, layer = self.mod, self.layers[index]
        if self.calls:
            # Some operators need constants. Others do without, and can then share a kernel.
            fixed = [
                name in self.constants and (not x.ndim or layer.op.startswith("qnn."))
                for name, x in zip(layer.args, args)
            ]
            leaves = [
                relay.const(self.constants[name], x.dtype.name) if is_fixed else variable("x", x)
                for name, x, is_fixed in zip(layer.args, args, fixed)
            ]
            params = [leaf for leaf, is_fixed in zip(leaves, fixed) if not is_fixed]
            args = [x for x, is_fixed in zip(args, fixed) if not is_fixed]
            mod = tvm.IRModule.from_expr(
                relay.Function(params, self.rebuild_call(index, iter(leaves)))
            )
        with tvm.transform.PassContext(**UNOPTIMISED):
            key = tvm.ir.structural_hash(mod)
            if key not in kernels or not tvm.ir.structural_equal(kernels[key][0], mod):
                kernels[key] = mod, compiled(mod, "debug", "llvm")
            return tensors(kernels[key][1](*args))

    def write(self, piece: Piece, path: str) -> None:
        params = {name: variable(name, x) for name, x in piece.inputs.items()}
        values = {name: relay.const(x, x.dtype.name) for name, x in piece.constants.items()}
        values.update(params)
        for index, layer in piece.layers.items():
            call = self.rebuild_call(index, (values[name] for name in layer.args))
            is_tuple = isinstance(self.calls[index][0].checked_type, relay.TupleType)
            for item, name in enumerate(layer.results):
                values[name] = relay.TupleGetItem(call, item) if is_tuple else call
        outputs = [values[name] for name in piece.outputs]
        body = relay.Tuple(outputs) if len(outputs) > 1 else outputs[0]
        mod = tvm.IRModule.from_expr(relay.Function(list(params.values()), body))
        Path(path).write_text(tvm.ir.save_json(mod))


def variable(name: str, like: Any) -> Any:
    return relay.var(name, shape=like.shape, dtype=like.dtype.name)


def flatten(names: Any) -> list[str]:
    return (
        [name for item in names for name in flatten(item)] if isinstance(names, list) else [names]
    )


def attributes(call: Any) -> dict[str, Any]:
    """Return the call's attributes that differ from the defaults of its Python constructor."""
    if call.attrs is None:
        return {}
    attrs = {name: plain(getattr(call.attrs, name)) for name in field_names(call.attrs)}
    defaults = constructor_defaults(call.op)
    return {key: value for key, value in attrs.items() if value != defaults.get(key, ...)}


def field_names(attrs: Any) -> list[str]:
    # Not `attrs.keys()`: many kinds of attributes have no Python class.
    return [text(field.name) for field in tvm.ir._ffi_api.AttrsListFieldInfo(attrs)]


def constructor_defaults(op: Any) -> dict[str, Any]:
    """Return the defaults of the operator's Python constructor, if it has one by its own name."""
    with suppress(AttributeError, TypeError, ValueError):
        keywords = inspect.signature(attrgetter(text(op.name))(relay)).parameters
        return {name: keyword.default for name, keyword in keywords.items()}
    return {}


def plain(value: Any) -> Any:
    """Convert an attribute's value to plain Python, which can be sent out of the worker."""
    if isinstance(value, (tvm.ir.Array, list)):
        return tuple(map(plain, value))
    if isinstance(value, (tvm.tir.IntImm, tvm.tir.FloatImm)):
        return bool(value.value) if value.dtype == "bool" else value.value
    if value is None or type(value) in (bool, int, float):
        return value
    return text(value)


def text(value: Any) -> str:
    """Return the value as a true `str`.

    TVM's own strings pass for `str`, but hold a pointer, and must not leave the worker.
    """
    return "".join(iter(str(value)))


def limits_of(mod: Any) -> dict[str, str]:
    """Return the executors that by design do not take this module, each with the reason."""
    mod = relay.transform.InferType()(mod)
    mod = relay.transform.InferType()(relay.transform.DynamicToStatic()(mod))
    nodes: list[Any] = []
    relay.analysis.post_order_visit(mod["main"].body, nodes.append)
    limits = {}
    if any(isinstance(n, relay.Call) and relay.ty.is_dynamic(n.checked_type) for n in nodes):
        limits["graph"] = "the graph executor has no dynamic shapes"
    beyond_dataflow = (relay.If, relay.Match, relay.Function, relay.GlobalVar, relay.Constructor)
    if any(isinstance(node, beyond_dataflow) for node in nodes):
        limits["graph"] = "the graph executor has no control flow"
    if any(isinstance(node, relay.RefCreate) for node in nodes):
        limits = dict.fromkeys(["graph", "vm"], "only the debug executor has references")
    return {**limits, "exported": limits["graph"]} if limits else {}
