"""Evaluates a small TIR kernel with NumPy, so that it can be judged between any two passes.

It covers the loops and the integer arithmetic of elementwise kernels, and raises on all else.
"""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from tvm import tir


def truncated_quotient(a: Any, b: Any) -> Any:
    return a / b if a.dtype.kind == "f" else (a - np.fmod(a, b)) // b


BINARY: dict[type, Any] = {
    tir.Add: np.add, tir.Sub: np.subtract, tir.Mul: np.multiply, tir.Div: truncated_quotient,
    tir.Mod: np.fmod, tir.FloorDiv: np.floor_divide, tir.FloorMod: np.mod, tir.Min: np.minimum,
    tir.Max: np.maximum, tir.EQ: np.equal, tir.NE: np.not_equal, tir.LT: np.less,
    tir.LE: np.less_equal, tir.GT: np.greater, tir.GE: np.greater_equal, tir.And: np.logical_and,
    tir.Or: np.logical_or,
}  # fmt: skip
INTRINSICS: dict[str, Any] = {
    "tir.shift_left": np.left_shift, "tir.shift_right": np.right_shift,
    "tir.bitwise_and": np.bitwise_and, "tir.bitwise_or": np.bitwise_or,
    "tir.bitwise_xor": np.bitwise_xor, "tir.bitwise_not": np.invert, "tir.if_then_else": np.where,
    "tir.likely": np.asarray,
}  # fmt: skip


class Evaluation:
    """One run of a kernel, on flat arrays that are named as its buffers' data is."""

    def __init__(self, memory: dict[str, Any]) -> None:
        self.memory = memory
        self.variables: dict[Any, Any] = {}

    def run(self, node: Any) -> None:
        """Execute a statement."""
        if isinstance(node, tir.BufferStore):
            self.memory[node.buffer.data.name][self.offset(node)] = self.value(node.value)
        elif isinstance(node, tir.SeqStmt):
            for statement in node.seq:
                self.run(statement)
        elif isinstance(node, tir.For):
            for step in range(self.value(node.extent)):
                self.variables[node.loop_var] = self.value(node.min) + step
                self.run(node.body)
        elif isinstance(node, tir.IfThenElse):
            if (
                arm := node.then_case if self.value(node.condition) else node.else_case
            ) is not None:
                self.run(arm)
        else:
            if isinstance(node, tir.LetStmt):
                self.variables[node.var] = self.value(node.value)
            elif isinstance(node, tir.Allocate):
                size = math.prod(map(self.value, node.extents))
                self.memory[node.buffer_var.name] = np.zeros(size, node.dtype)
            self.run(node.body)

    def offset(self, access: Any) -> Any:
        (index,) = access.indices
        return self.value(index)

    def value(self, node: Any) -> Any:
        """Return an expression's value in its own dtype, in which integers wrap around."""
        return np.asarray(self.untyped(node)).astype(str(node.dtype).partition("x")[0])

    def untyped(self, node: Any) -> Any:
        if type(node) in BINARY:
            return BINARY[type(node)](self.value(node.a), self.value(node.b))
        if isinstance(node, (tir.IntImm, tir.FloatImm)):
            return node.value
        if isinstance(node, tir.Var):
            return self.variables[node]
        if isinstance(node, tir.BufferLoad):
            return self.memory[node.buffer.data.name][self.offset(node)]
        if isinstance(node, (tir.Cast, tir.Broadcast)):
            return self.value(node.value)
        if isinstance(node, tir.Not):
            return ~self.value(node.a)
        if isinstance(node, tir.Ramp):
            return self.value(node.base) + self.value(node.stride) * np.arange(int(node.lanes))
        if isinstance(node, tir.Select):
            return np.where(*map(self.value, (node.condition, node.true_value, node.false_value)))
        if isinstance(node, tir.Let):
            self.variables[node.var] = self.value(node.value)
            return self.value(node.body)
        return INTRINSICS[node.op.name](*map(self.value, node.args))


def computation_of(kernel: Any) -> Any:
    """Return a kernel's body, without the code that unpacks its arguments if it has that yet."""
    scopes = [kernel.body]

    def visit(node: Any) -> None:
        if isinstance(node, tir.AttrStmt) and node.attr_key == "compute_scope":
            scopes.append(node.body)

    tir.stmt_functor.post_order_visit(kernel.body, visit)
    return scopes[-1]
