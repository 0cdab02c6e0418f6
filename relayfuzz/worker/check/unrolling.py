"""Follows a Relay module's control flow on one set of inputs, and lists the operators on the way.

The result is plain dataflow, which relayfuzz's own reference can evaluate.
"""

from __future__ import annotations

import sys
from collections import ChainMap
from dataclasses import dataclass
from typing import Any

import tvm
from tvm import relay

from relayfuzz.worker.check.graph import Piece
from relayfuzz.worker.check.messages import Model, Refusal
from relayfuzz.worker.check.relay_graph import RelayGraph, text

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


class UnrolledGraph(RelayGraph):
    """The layers that a Relay module runs on one set of inputs, found by interpreting it.

    The interpreter represents a tensor by its name, and a tuple by a list.
    """

    def __init__(self, model: Model, max_layers: int) -> None:
        self.max_layers = max_layers
        self.steps = 0
        self.computed = 0
        """How many layers, from the first, have their results in `values`."""
        self.values = dict(model.inputs)
        self.conditions: dict[str, bool] = {}
        """The value of each branch condition that has been met, by its name."""
        super().__init__(model)

    def read(self, main: Any) -> Any:
        names = [text(param.name_hint) for param in main.params]
        sys.setrecursionlimit(max(sys.getrecursionlimit(), MAX_DEPTH))
        try:
            return self.call(Closure(main, ChainMap()), names)
        except RecursionError:
            raise Refusal("its calls nest too deeply to follow") from None

    def call(self, closure: Closure, args: list[Any]) -> Any:
        scope = closure.scope.new_child(dict(zip(closure.function.params, args)))
        return self.evaluate(closure.function.body, scope)

    def evaluate(self, expr: Any, scope: Scope) -> Any:
        """Return an expression's value, which is computed only once in a scope."""
        self.steps += 1
        if self.steps > MAX_STEPS or len(self.layers) > self.max_layers:
            raise Refusal("it takes too many steps to follow")
        while isinstance(expr, relay.Let):
            scope[expr.var] = self.evaluate(expr.value, scope)
            expr = expr.body
        if expr not in scope:
            scope[expr] = self.value_of(expr, scope)
        return scope[expr]

    def value_of(self, expr: Any, scope: Scope) -> Any:
        """Compute the value of an expression that is not a `let` and is not in the scope yet."""
        if isinstance(expr, relay.GlobalVar):
            return Closure(self.mod[expr], ChainMap())
        if isinstance(expr, relay.Function):
            return Closure(expr, scope)
        if isinstance(expr, relay.Constructor):
            return expr
        if isinstance(expr, relay.If):
            is_true = self.condition_value(self.evaluate(expr.cond, scope))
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
        if isinstance(expr, relay.Call) and not isinstance(expr.op, tvm.ir.Op):
            callee, *args = (self.evaluate(part, scope) for part in [expr.op, *expr.args])
            return self.call(callee, args) if isinstance(callee, Closure) else Data(callee, args)
        return self.name(expr, {part: self.evaluate(part, scope) for part in operands_of(expr)})

    def condition_value(self, condition: str) -> bool:
        """Return a branch condition's value, by computing the layers so far, each alone."""
        self.values.update(self.constants)
        for index in range(self.computed, len(self.layers)):
            layer = self.layers[index]
            results = self.apply(index, [self.values[name] for name in layer.args])
            self.values.update(zip(layer.results, results))
        self.computed = len(self.layers)
        return self.conditions.setdefault(condition, bool(self.values[condition]))

    def save(self, path: str) -> None:
        """Write the layers as a module that gives the outputs, and then the conditions."""
        outputs = [*self.outputs, *self.conditions]
        layers = dict(enumerate(self.layers))
        self.write(Piece(layers, self.model.inputs, self.constants, outputs), path)


def operands_of(expr: Any) -> list[Any]:
    """Return the operands of a tuple, a tuple access or a call."""
    if isinstance(expr, relay.TupleGetItem):
        return [expr.tuple_value]
    if isinstance(expr, relay.Tuple):
        return list(expr.fields)
    return list(expr.args) if isinstance(expr, relay.Call) else []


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
