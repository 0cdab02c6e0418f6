"""Runs TorchScript one operator at a time, in eager PyTorch, on the CPU and as for inference.

It follows calls itself, since a saved file keeps module paths only as attribute lookups.
"""

from __future__ import annotations

from functools import cache
from typing import Any

import torch

from relayfuzz.worker.check.messages import Tensors
from relayfuzz.worker.check.torch_layers import LayerRecorder

NON_TENSOR_NODES: dict[str, Any] = {
    "prim::ListConstruct": lambda *items: [list(items)],
    "prim::TupleConstruct": lambda *items: [items],
    "prim::DictConstruct": lambda *items: [dict(zip(items[::2], items[1::2]))],
    "prim::ListUnpack": list,
    "prim::TupleUnpack": list,
    "prim::TupleIndex": lambda items, index: [items[index]],
    "prim::unchecked_cast": lambda value: [value],
    "prim::Uninitialized": lambda: [None],
    "aten::__is__": lambda one, other: [one is other],
    "aten::__isnot__": lambda one, other: [one is not other],
    "aten::format": lambda text, *args: [text.format(*args)],
    "aten::warn": lambda *_: [],
    "prim::Print": lambda *_: [],
}
"""Implementations of the nodes that compute no tensor. Each returns the list of its outputs."""

CONTAINER_NODES: dict[str, Any] = {
    "aten::__getitem__": lambda items, key: [items[key]],
    "aten::_set_item": lambda items, key, item: [items.__setitem__(key, item) or items],
    "aten::add": lambda items, more: [items + more],
    "aten::append": lambda items, item: [items.append(item) or items],
    "aten::extend": lambda items, more: items.extend(more) or [],
    "aten::len": lambda items: [len(items)],
    "aten::list": lambda items: [list(items)],
    "aten::slice": lambda items, *bounds: [items[slice(*bounds)]],
}
"""Implementations of the nodes on a list or a dict of any type, which `torch.ops` cannot take."""


class Interpreter:
    """Runs a TorchScript module once, and hands each call of an operator to a recorder."""

    def __init__(self) -> None:
        self.recorder = LayerRecorder()
        self.attributes: dict[str, Any] = {}
        """The module attributes that have been read, by their path."""
        self.paths: dict[int, tuple[str, Any]] = {}
        """The path of each submodule or attribute, with the object itself, by its `id`."""
        self.place = ""
        """The node that is running, for an error message."""

    def forward(self, module: Any, inputs: Tensors) -> Any:
        """Run the module's `forward` on these inputs, and return its result."""
        tensors = [self.recorder.assign_name(torch.tensor(x), name) for name, x in inputs.items()]
        self.paths[id(module._c)] = "", module._c
        with torch.no_grad():
            return self.run_block(module.graph, [module._c, *tensors], {}, "")

    def run_block(self, block: Any, args: list[Any], env: dict[int, Any], path: str) -> list[Any]:
        """Run a graph or a block within the module at `path`, and return its outputs."""
        env.update(zip((value.unique() for value in block.inputs()), args))
        for node in block.nodes():
            results = self.run_node(
                node, [env[value.unique()] for value in node.inputs()], env, path
            )
            env.update(zip((value.unique() for value in node.outputs()), results))
        return [env[value.unique()] for value in block.outputs()]

    def run_node(self, node: Any, args: list[Any], env: dict[int, Any], path: str) -> list[Any]:
        """Run one node, and return its outputs."""
        kind = node.kind()
        self.place = f"{path} ({kind})" if path else kind
        if kind in NON_TENSOR_NODES:
            return list(NON_TENSOR_NODES[kind](*args))
        if kind == "prim::Constant":
            return [self.constant(node.output(), path)]
        if kind == "prim::GetAttr":
            return [self.attribute(args[0], node.s("name"))]
        if kind == "prim::CallMethod":
            graph = args[0]._get_method(node.s("name")).graph
            return self.run_block(graph, args, {}, self.paths[id(args[0])][0])
        if kind == "prim::CallFunction":
            return self.run_block(callee_graph(node), args[1:], {}, path)
        if kind == "prim::If":
            return self.run_block(list(node.blocks())[0 if args[0] else 1], [], env, path)
        if kind == "prim::Loop":
            limit, condition, *carried = args
            for trip in range(limit):
                if not condition:
                    break
                condition, *carried = self.run_block(
                    next(node.blocks()), [trip, *carried], env, path
                )
            return carried
        if kind == "prim::RaiseException":
            raise RuntimeError(args[0])
        if kind in CONTAINER_NODES and isinstance(args[0], (list, dict)):
            return list(CONTAINER_NODES[kind](*args))
        result = self.recorder.call(operator_of(node.schema()), args, path)
        return [result] if node.outputsSize() == 1 else list(result or ())

    def constant(self, value: Any, path: str) -> Any:
        """Return a constant's value. A device other than the CPU is recorded and replaced."""
        if value.type().kind() == "FunctionType":
            return None
        constant = value.toIValue()
        if isinstance(constant, torch.device) and constant.type != "cpu":
            self.recorder.trace_faults.append(("device", path, str(constant)))
            return torch.device("cpu")
        return constant.detach().clone() if isinstance(constant, torch.Tensor) else constant

    def attribute(self, owner: Any, name: str) -> Any:
        """Return a module's attribute. A tensor is recorded as a constant when first read."""
        path = f"{self.paths[id(owner)][0]}.{name}".lstrip(".")
        if path not in self.attributes:
            value = owner.getattr(name)
            if isinstance(value, torch.Tensor):
                value = self.recorder.add_weight(value, path)
            self.attributes[path] = value
            self.paths[id(value)] = path, value
        return self.attributes[path]


@cache
def operator_of(schema: str) -> Any:
    """Return the overload in `torch.ops` that has this schema."""
    namespace, _, name = schema.partition("(")[0].partition("::")
    name, _, overload = name.partition(".")
    if not name:
        raise NotImplementedError("a node without a schema")
    return getattr(getattr(getattr(torch.ops, namespace), name), overload or "default")


def callee_graph(call: Any) -> Any:
    """Return the graph of the function that a node calls, by inlining the call in a new graph.

    Python can reach that graph in no other way.
    """
    graph: Any = torch._C.Graph()
    function, *args = call.inputs()
    params = [graph.addInput().setType(arg.type()) for arg in args]
    copies = {arg.unique(): param for arg, param in zip(args, params)}
    copies[function.unique()] = graph.insertNode(graph.createClone(function.node(), id)).output()
    clone = graph.insertNode(graph.createClone(call, lambda value: copies[value.unique()]))
    graph.registerOutput(clone.output())
    torch._C._jit_pass_inline(graph)
    return graph
