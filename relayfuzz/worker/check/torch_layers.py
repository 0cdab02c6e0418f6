"""Calls PyTorch's operators, and records each call as a layer that changes none of its arguments.

A write to a tensor gives it a new name. A write through a view does so for the tensor that it is a
view of, and any view of that is taken again before it is next read.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from typing import Any

import torch
from torch.utils._pytree import tree_leaves, tree_map_only
from torch.utils.weak import WeakIdKeyDictionary

from relayfuzz.worker.check.messages import UNROLLED, Layer, Ref, Refusal
from relayfuzz.worker.protocol import ReadBack

READS_VALUES = r"::(?:Bool|Int|Float|Scalar|item|is_nonzero|equal|allclose|tolist|_local_scalar)"
"""A pattern for the operators that turn a tensor's values into Python's."""


@dataclass(frozen=True)
class View:
    """The call that made a view: its operator and arguments, the first of which it looks at."""

    operator: Any
    given: dict[str, Any]
    item: int | None
    """Its index among the call's results, if there are several."""
    path: str

    @property
    def step(self) -> tuple[Any, ...]:
        """Return the overload's name, the item and the other arguments, as plain data."""
        _, *others = self.given.values()
        if tensors_in(others):
            raise ValueError("it writes through a view that two tensors make")
        return (self.operator.__name__, self.item, *others)


class LayerRecorder:
    """The layers, constants and faults of tracing of one run of a model."""

    def __init__(self) -> None:
        self.module = ReadBack([], {}, ())
        self.trace_faults: list[tuple[str, str, str]] = []
        """What is wrong with the trace. Each entry is a kind, a module's path and a detail."""
        self.names: Any = WeakIdKeyDictionary()
        """Each tensor's name, and how often it had been written to when it got that name."""
        self.views: Any = WeakIdKeyDictionary()
        """The `View` of each tensor that is one."""
        self.literals: set[str] = set()
        """The constants that stand in the code, and not among a module's attributes."""
        self.sizes: set[str] = set()
        """The names of sizes that tracing turned into tensors. Arithmetic on them is no layer."""

    def finish(self, result: Any) -> ReadBack:
        """Return the layers that have been recorded, with this result as their outputs."""
        outputs = outputs_in(result)
        self.module.outputs = tuple(map(self.name_of, outputs))
        self.module.results.update(zip(self.module.outputs, (y.numpy() for y in outputs)))
        return self.module

    def assign_name(self, tensor: Any, name: str) -> Any:
        """Give the tensor a name, and return the tensor."""
        self.names[tensor] = name, tensor._version
        return tensor

    def add_weight(self, tensor: Any, path: str) -> Any:
        """Record a parameter or a buffer, and return a copy of it that a layer may change."""
        self.module.constants[name := f"self.{path}"] = tensor.detach().numpy()
        self.module.weights.add(name)
        return self.assign_name(tensor.detach().clone(), name)

    def name_of(self, tensor: Any) -> str:
        """Return the name of the tensor as it is now. One that has none becomes a literal."""
        if tensor not in self.names:
            self.assign_name(tensor, name := f"constant{len(self.module.constants)}")
            self.module.constants[name] = tensor.detach().numpy().copy()
            self.literals.add(name)
        if self.names[tensor][1] != tensor._version:
            if not (view := self.views.get(tensor)):
                raise ValueError("an operator changes a tensor that it does not return")
            again = tensors_in(self.run_layer(view.operator, view.given, view.path))
            self.assign_name(tensor, self.name_of(again[view.item or 0]))
        return str(self.names[tensor][0])

    def call(self, operator: Any, args: list[Any], path: str) -> Any:
        """Call an operator, and record it as a layer if it computes tensors other than sizes."""
        schema = operator._schema
        given = {a.name: value for a, value in zip(schema.arguments, args)}
        if not any("Tensor" in str(result.type) for result in schema.returns):
            return self.read_values(operator, given)
        names = [self.name_of(tensor) for tensor in tensors_in(args)]
        if schema.name == "prim::NumToTensor" or self.are_sizes(names):
            result = operator(**given)
            for tensor in tensors_in(result):
                self.names.pop(tensor, None)
                self.sizes.add(self.name_of(tensor))
            return result
        self.turn_off_training(schema.name, given, path)
        return self.run_layer(operator, given, path)

    def read_values(self, operator: Any, given: dict[str, Any]) -> Any:
        """Return a result that is no tensor. Raise if it holds floats from a weight or an input.

        Those would become attributes of later layers, where they pass for part of the code.
        """
        result = operator(**given)
        for tensor in tensors_in(given) if re.search(READS_VALUES, operator._schema.name) else ():
            if (name := self.name_of(tensor)) not in self.literals:
                if any(isinstance(value, float) for value in tree_leaves(result)):
                    raise ValueError("it takes a number out of a tensor")
                self.module.conditions[name] = tensor.numpy().copy()
                self.module.left_out = [UNROLLED]
        return result

    def are_sizes(self, names: list[str]) -> bool:
        """Return whether these tensors are all scalar literals, and at least one is a size."""
        constants = self.module.constants
        are_numbers = all(name in self.literals and not constants[name].ndim for name in names)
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

    def run_layer(self, operator: Any, given: dict[str, Any], path: str) -> Any:
        """Run the operator, record it as a layer, and return its result."""
        first: Any = next(iter(given.values()), None)
        base, steps = None, list[Any]()
        if operator._schema.is_mutable and isinstance(first, torch.Tensor):
            base, steps = self.written_by(operator, first, path)
        layer = self.layer_for(operator, given, path, base)
        state = torch.default_generator.manual_seed(0).get_state()  # As the reference does.
        result = operator(**given)
        if is_random := not torch.equal(state, torch.default_generator.get_state()):
            self.trace_faults.append(("random", path, layer.op))
        results: list[Any] = [base] if steps else tensors_in(result)
        names = tuple(f"v{len(self.module.layers)}_{i}" for i in range(len(results)))
        attrs = {**layer.attrs, "through": steps} if steps else layer.attrs
        self.module.layers.append(replace(layer, results=names, attrs=attrs, random=is_random))
        for index, (tensor, name) in enumerate(zip(results, names)):
            self.assign_name(tensor, name).numpy()  # It raises for what NumPy cannot hold.
            if not is_static_aten(operator):
                self.module.results[name] = tensor.numpy().copy()
            if not steps and is_view(tensor, first):
                item = None if isinstance(result, torch.Tensor) else index
                self.views[tensor] = View(operator, given, item, path)
        return result

    def written_by(self, operator: Any, target: Any, path: str) -> tuple[Any, list[Any]]:
        """Return the tensor that a write changes, and the views that lead from it to the target."""
        steps: list[Any] = []
        if torch.Tag.inplace_view in operator.tags:  # It changes the shape, and no value.
            self.views.pop(target, None)
        while view := self.views.get(target):
            target, steps = next(iter(view.given.values())), [view.step, *steps]
        if (name := self.name_of(target)) in self.module.weights and "batches_tracked" not in name:
            self.trace_faults.append(("state", path, name.removeprefix("self.")))
        return target, steps

    def layer_for(self, operator: Any, given: dict[str, Any], path: str, base: Any) -> Layer:
        """Return the call as a layer with no results. A write takes `base` as its first tensor."""
        schema, tensors = operator._schema, tensors_in(list(given.values()))
        names = [*map(self.name_of, tensors if base is None else [base, *tensors[1:]])]
        refs = map(Ref, names)
        defaults = {a.name: a.default_value for a in schema.arguments if a.has_default_value()}
        attrs = {
            key: tree_map_only(torch.Tensor, lambda _: next(refs), plain(value))
            for key, value in given.items()
            if tensors_in(value) or key not in defaults or value != defaults[key]
        }
        overload = schema.overload_name or "default"
        return Layer(path, schema.name, tuple(names), (), attrs, overload=overload)


def is_static_aten(operator: Any) -> bool:
    """Return whether the operator is ATen's, and its arguments' shapes decide its result's."""
    return operator.namespace == "aten" and torch.Tag.dynamic_output_shape not in operator.tags


def is_view(tensor: Any, other: Any) -> bool:
    """Return whether a tensor is another object than `other`, with the same memory."""
    if tensor is other or not isinstance(other, torch.Tensor) or not tensor.numel():
        return False
    return bool(tensor.untyped_storage().data_ptr() == other.untyped_storage().data_ptr())


def tensors_in(value: Any) -> list[Any]:
    return [leaf for leaf in tree_leaves(value) if isinstance(leaf, torch.Tensor)]


def outputs_in(result: Any) -> list[Any]:
    """Return the tensors of a result. Raise `Refusal` if it has none, or holds anything else."""
    if not 0 < len(tensors_in(result)) == len(tree_leaves(result)):
        raise Refusal("it returns something other than tensors; trace a wrapper that leaves it out")
    return tensors_in(result)


def plain(value: Any) -> Any:
    return "cpu" if isinstance(value, torch.device) else value
