"""Lists the operators that a Relay module calls, following its control flow on one set of inputs.

The result is plain dataflow, which relayfuzz's own reference can evaluate.
"""

from __future__ import annotations

import math
import sys
from collections import ChainMap
from dataclasses import dataclass
from typing import Any

import tvm
from tvm import relay

from relayfuzz.worker.check.messages import UNROLLED, InputSpec, Layer, Refusal, Tensors
from relayfuzz.worker.check.relay_module import (
    attributes,
    extents,
    nodes_of,
    run_unoptimised,
    tensor_types,
    text,
)
from relayfuzz.worker.protocol import ReadBack

MAX_STEPS = 200_000
MAX_DEPTH = 10_000

Scope = ChainMap[Any, Any]
"""The value of each variable, and of each expression that has been evaluated."""


@dataclass
class Closure:
    function: Any
    scope: Scope


@dataclass
class Data:
    """A value of an algebraic data type, such as a list."""

    constructor: Any
    fields: list[Any]


@dataclass
class Cell:
    """The value of a Relay reference, which may be written to."""

    value: Any


class Reader:
    """An interpreter of Relay, for which a tensor is its name and a tuple is a list.

    It computes only what a branch's condition needs, with each operator compiled alone.
    """

    def __init__(self, mod: Any, inputs: Tensors | None = None, limit: float = math.inf) -> None:
        """Read a typed module. If its way cannot be followed in `limit` layers, list none."""
        self.mod, self.limit, self.steps = mod, limit, 0
        nodes = [node for node in nodes_of(mod) if isinstance(node, relay.Constant)]
        self.constants = {node: f"meta[{i}]" for i, node in enumerate(dict.fromkeys(nodes))}
        self.module = ReadBack([], {n: c.data.numpy() for c, n in self.constants.items()}, ())
        self.values = {**(inputs or {}), **self.module.constants}
        self.calls: dict[tuple[str, ...], tuple[Any, list[Any]]] = {}
        """By a layer's results, its call and the names of its arguments, nested as tuples are."""
        main = mod["main"]
        sys.setrecursionlimit(max(sys.getrecursionlimit(), MAX_DEPTH))
        try:
            result = self.call(Closure(main, ChainMap()), [text(p.name_hint) for p in main.params])
            self.module.outputs = tuple(flatten(result))
        except Exception:  # TVM may fail on a condition. Running the module will show that.
            self.module.layers, self.module.conditions = [], {}
            self.module.outputs = tuple(f"%{i}" for i in range(len(tensor_types(main.ret_type))))

    def call(self, closure: Closure, args: list[Any]) -> Any:
        scope = closure.scope.new_child(dict(zip(closure.function.params, args)))
        return self.evaluate(closure.function.body, scope)

    def evaluate(self, expr: Any, scope: Scope) -> Any:
        """Return an expression's value, which is computed only once in a scope."""
        self.steps += 1
        if self.steps > MAX_STEPS or len(self.module.layers) > self.limit:
            raise Refusal("it takes too many steps to follow")
        while isinstance(expr, relay.Let):
            scope[expr.var] = self.evaluate(expr.value, scope)
            expr = expr.body
        if expr not in scope:
            scope[expr] = self.value_of(expr, scope)
        return scope[expr]

    def value_of(self, expr: Any, scope: Scope) -> Any:
        """Compute the value of an expression that is not a `let` and is not in the scope yet."""
        if isinstance(expr, relay.Constant):
            return self.constants[expr]
        if isinstance(expr, relay.Tuple):
            return [self.evaluate(field, scope) for field in expr.fields]
        if isinstance(expr, relay.TupleGetItem):
            return self.evaluate(expr.tuple_value, scope)[expr.index]
        if isinstance(expr, relay.Call) and isinstance(expr.op, tvm.ir.Op):
            return self.add_layer(expr, [self.evaluate(arg, scope) for arg in expr.args])
        self.module.left_out = [UNROLLED]
        return self.follow(expr, scope)

    def follow(self, expr: Any, scope: Scope) -> Any:
        """Compute the value of an expression that is more than dataflow."""
        if isinstance(expr, relay.GlobalVar):
            return Closure(self.mod[expr], ChainMap())
        if isinstance(expr, relay.Function):
            return Closure(expr, scope)
        if isinstance(expr, relay.Constructor):
            return expr
        if isinstance(expr, relay.If):
            is_true = self.condition(self.evaluate(expr.cond, scope))
            return self.evaluate(expr.true_branch if is_true else expr.false_branch, scope)
        if isinstance(expr, relay.Match):
            data = self.evaluate(expr.data, scope)
            clause = next((c for c in expr.clauses if match_pattern(c.lhs, data, scope)), None)
            if clause is None:
                raise Refusal("no clause of a match fits")
            return self.evaluate(clause.rhs, scope)
        if isinstance(expr, relay.RefCreate):
            return Cell(self.evaluate(expr.value, scope))
        if isinstance(expr, relay.RefRead):
            return self.evaluate(expr.ref, scope).value
        if isinstance(expr, relay.RefWrite):
            cell = self.evaluate(expr.ref, scope)
            cell.value = self.evaluate(expr.value, scope)
            return []
        if not isinstance(expr, relay.Call):
            raise Refusal(f"it has a {type(expr).__name__}")
        callee, *args = [self.evaluate(part, scope) for part in [expr.op, *expr.args]]
        return self.call(callee, args) if isinstance(callee, Closure) else Data(callee, args)

    def add_layer(self, call: Any, args: list[Any]) -> Any:
        """Record a call of an operator, and return the name of its result, or a list of them."""
        layers, types = self.module.layers, tensor_types(call.checked_type)
        results = tuple(f"%{len(layers)}.{i}" for i in range(len(types)))
        layers.append(Layer("", text(call.op.name), (*flatten(args),), results, attributes(call)))
        self.calls[results] = call, args
        for name, kind in zip(results, types):
            if isinstance(kind, relay.TensorType):
                self.module.types[name] = InputSpec(name, extents(kind), text(kind.dtype))
        return list(results) if isinstance(call.checked_type, relay.TupleType) else results[0]

    def condition(self, name: str) -> bool:
        """Return the value of a branch's condition, by computing the layers that it needs."""
        needed, missing = {name}, []
        for layer in reversed(self.module.layers):
            if needed.intersection(layer.results) - self.values.keys():
                needed.update(layer.args)
                missing.append(layer)
        for layer in reversed(missing):
            alone = self.layer_alone(layer, [self.values[arg] for arg in layer.args])
            self.values.update(zip(layer.results, run_unoptimised(*alone)))
        return bool(self.module.conditions.setdefault(name, self.values[name]))

    def layer_alone(self, layer: Layer, args: list[Any]) -> tuple[Any, Tensors]:
        """Return a module of just this layer, and its inputs, given the values of its arguments."""
        inputs, leaves = {}, {}
        for index, (name, x) in enumerate(dict(zip(layer.args, args)).items()):
            # Some operators need constants. Others do without, and can then share a kernel.
            if name in self.module.constants and (not x.ndim or layer.op.startswith("qnn.")):
                leaves[name] = relay.const(x, x.dtype.name)
            else:
                inputs[f"x{index}"] = x
                leaves[name] = relay.var(f"x{index}", shape=x.shape, dtype=x.dtype.name)

        def nested(names: Any) -> Any:
            return relay.Tuple([*map(nested, names)]) if isinstance(names, list) else leaves[names]

        call, names = self.calls[layer.results]
        body = relay.Call(call.op, list(map(nested, names)), call.attrs)
        params = [leaf for leaf in leaves.values() if isinstance(leaf, relay.Var)]
        return tvm.IRModule.from_expr(relay.Function(params, body)), inputs


def flatten(names: Any) -> list[str]:
    if isinstance(names, list):
        return [name for item in names for name in flatten(item)]
    return [names]


def match_pattern(pattern: Any, value: Any, scope: Scope) -> bool:
    """Return whether the pattern matches the value, and put its variables into the scope."""
    if isinstance(pattern, relay.PatternVar):
        scope[pattern.var] = value
    if isinstance(pattern, relay.PatternConstructor):
        if pattern.constructor.name_hint != value.constructor.name_hint:
            return False
        value = value.fields
    parts = getattr(pattern, "patterns", ())
    return all(match_pattern(part, value[index], scope) for index, part in enumerate(parts))
