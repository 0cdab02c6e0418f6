"""Runs TorchScript one operator at a time, in eager PyTorch, on the CPU and as for inference.

It follows calls itself, since a saved file keeps module paths only as attribute lookups.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import Any

import torch
from torch.utils._pytree import tree_leaves, tree_map_only

from relayfuzz.worker.check.graph import Watcher
from relayfuzz.worker.check.messages import Layer, Ref, Refusal, Tensors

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
    """Runs a TorchScript module once, and records its layers, constants and faults of tracing."""

    def __init__(self, watcher: Watcher) -> None:
        self.watcher = watcher
        self.layers: list[Layer] = []
        self.operators: list[Any] = []
        self.constants: Tensors = {}
        self.literals: set[str] = set()
        """The constants that stand in the code, and not among a module's attributes."""
        self.elements = 0
        self.trace_faults: list[tuple[str, str, str]] = []
        """What is wrong with the trace. Each entry is a kind, a module's path and a detail."""
        self.names: dict[int, tuple[str, Any]] = {}
        """Each tensor's name, by its `id`. The tensor is kept too, so the `id` is not reused."""
        self.sizes: set[str] = set()
        """The names of sizes that tracing turned into tensors. Arithmetic on them is no layer."""
        self.attributes: dict[str, Any] = {}
        """The module attributes that have been read, by their path."""
        self.paths: dict[int, tuple[str, Any]] = {}
        """The path of each submodule or attribute, with the object itself, by its `id`."""
        self.place = ""
        """The node that is running, for an error message."""

    def forward(self, module: Any, inputs: Tensors) -> list[Any]:
        """Run the module's `forward` on these inputs, and return its output tensors."""
        tensors = [self.assign_name(torch.tensor(x), name) for name, x in inputs.items()]
        self.paths[id(module._c)] = "", module._c
        with torch.no_grad():
            return outputs_in(self.run_block(module.graph, [module._c, *tensors], {}, ""))

    def assign_name(self, tensor: Any, name: str) -> Any:
        """Give the tensor a name, and return the tensor."""
        self.names[id(tensor)] = name, tensor
        return tensor

    def name_of(self, tensor: Any) -> str:
        """Return the tensor's name. A tensor that has none yet becomes a literal constant."""
        if id(tensor) not in self.names:
            self.assign_name(tensor, name := f"constant{len(self.constants)}")
            self.constants[name] = tensor.detach().numpy()
            self.literals.add(name)
        return self.names[id(tensor)][0]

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
        result = self.call(operator_of(node.schema()), args, path)
        return [result] if node.outputsSize() == 1 else list(result or ())

    def constant(self, value: Any, path: str) -> Any:
        """Return a constant's value. A device other than the CPU is recorded and replaced."""
        if value.type().kind() == "FunctionType":
            return None
        constant = value.toIValue()
        if isinstance(constant, torch.device) and constant.type != "cpu":
            self.trace_faults.append(("device", path, str(constant)))
            return torch.device("cpu")
        return constant.detach().clone() if isinstance(constant, torch.Tensor) else constant

    def attribute(self, owner: Any, name: str) -> Any:
        """Return a module's attribute. A tensor is recorded as a constant when first read."""
        path = f"{self.paths[id(owner)][0]}.{name}".lstrip(".")
        if path not in self.attributes:
            value = owner.getattr(name)
            if isinstance(value, torch.Tensor):
                self.constants[f"self.{path}"] = value.detach().numpy()
                value = self.assign_name(
                    value.detach().clone(), f"self.{path}"
                )  # A layer may change it.
            self.attributes[path] = value
            self.paths[id(value)] = path, value
        return self.attributes[path]

    def call(self, operator: Any, args: list[Any], path: str) -> Any:
        """Call an operator, and record it as a layer if it computes tensors other than sizes."""
        schema = operator._schema
        given = {a.name: value for a, value in zip(schema.arguments, args)}
        if not any("Tensor" in str(result.type) for result in schema.returns):
            return self.without_data(operator(**given), args)
        names = [self.name_of(tensor) for tensor in tensors_in(args)]
        if schema.name == "prim::NumToTensor" or self.are_sizes(names):
            result = operator(**given)
            self.sizes.update(map(self.name_of, tensors_in(result)))
            return result
        self.turn_off_training(schema.name, given, path)
        if schema.is_mutable and names[0].startswith("self.") and "batches_tracked" not in names[0]:
            self.trace_faults.append(("state", path, names[0].removeprefix("self.")))
        defaults = {a.name: a.default_value for a in schema.arguments if a.has_default_value()}
        attrs = {
            key: tree_map_only(torch.Tensor, lambda x: Ref(self.name_of(x)), plain(value))
            for key, value in given.items()
            if tensors_in(value) or key not in defaults or value != defaults[key]
        }
        return self.run_layer(operator, given, Layer(path, schema.name, tuple(names), (), attrs))

    def without_data(self, result: Any, args: list[Any]) -> Any:
        """Return a result that is no tensor. Raise if it holds floats from a weight or an input.

        Those would become attributes of later layers, where they pass for part of the code.
        """
        has_floats = any(isinstance(value, float) for value in tree_leaves(result))
        if has_floats and not self.literals.issuperset(map(self.name_of, tensors_in(args))):
            raise ValueError("it takes a number out of a tensor")
        return result

    def are_sizes(self, names: list[str]) -> bool:
        """Return whether these tensors are all scalar literals, and at least one is a size."""
        are_numbers = all(name in self.literals and not self.constants[name].ndim for name in names)
        return are_numbers and not self.sizes.isdisjoint(names)

    def turn_off_training(self, op: str, given: dict[str, Any], path: str) -> None:
        """Turn off training mode in the arguments `given`, and record that it was on.

        TVM converts every layer as for inference, whatever the trace says.
        """
        if "batch_norm" in op:
            if given.get("training") and given.get("running_mean") is not None:
                given["training"] = False
                self.trace_faults.append(("batch_norm", path, op))
            return
        for flag in filter(given.get, ["train", "dropout_p"]):
            if given.get("p", given.get("dropout", 1)):
                self.trace_faults.append(("dropout", path, op))
            given[flag] = type(given[flag])(0)

    def run_layer(self, operator: Any, given: dict[str, Any], layer: Layer) -> Any:
        """Run the operator under the watcher, record it as a layer, and return its result."""
        args = [tensor.numpy() for tensor in tensors_in(list(given.values()))]
        rng_state = torch.get_rng_state()
        replacements = self.watcher.before(layer, args)
        # A view must stay a view of its very argument, and so must the target of a write.
        if not any(a.alias_info for a in operator._schema.arguments):
            swaps = iter(zip(args, replacements))
            given = tree_map_only(torch.Tensor, lambda x: swap_argument(x, swaps), given)
        result = operator(**given)
        results = tensors_in(result)
        names = tuple(f"v{len(self.layers)}_{i}" for i in range(len(results)))
        random = not torch.equal(rng_state, torch.get_rng_state())
        layer = Layer(layer.path, layer.op, layer.args, names, layer.attrs, random)
        if random:
            self.trace_faults.append(("random", layer.path, layer.op))
        self.layers.append(layer)
        self.operators.append(operator)
        self.elements += sum(tensor.numel() for tensor in map(self.assign_name, results, names))
        self.watcher.after(layer, args, [tensor.numpy() for tensor in results])
        return result


def swap_argument(tensor: Any, swaps: Iterator[tuple[Any, Any]]) -> Any:
    """Return the tensor, or its replacement if the next pair of arrays in `swaps` has one."""
    old, new = next(swaps)
    return tensor if new is old else torch.from_numpy(new)


def tensors_in(value: Any) -> list[Any]:
    return [leaf for leaf in tree_leaves(value) if isinstance(leaf, torch.Tensor)]


def outputs_in(result: Any) -> list[Any]:
    """Return the tensors of a result. Raise `Refusal` if it has none, or holds anything else."""
    if not 0 < len(tensors_in(result)) == len(tree_leaves(result)):
        raise Refusal("it returns something other than tensors; trace a wrapper that leaves it out")
    return tensors_in(result)


def plain(value: Any) -> Any:
    return "cpu" if isinstance(value, torch.device) else value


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
