"""The meaning of `If`, `Loop` and `Scan`, as the flat program that each runs.

onnx.reference lacks the axes and directions of `Scan`, and stacks a loop's outputs wrongly.
"""

from collections.abc import Sequence
from itertools import count
from typing import Any

import numpy as np

from relayfuzz.frontends.onnx.operators.control.bodies import (
    Body,
    Statement,
    capture_name,
    looked_up,
)
from relayfuzz.operators.axes import checked_axis
from relayfuzz.operators.nesting import Unfolded
from relayfuzz.program.graph import Attrs, Node, Program
from relayfuzz.program.tensors import Array, require
from relayfuzz.reference.validate import results_of

MOST_NODES = 500
"""The most nodes that one `If`, `Loop` or `Scan` may run."""


class Unfolding:
    """A flat program that is evaluated as it grows, since values decide what comes next."""

    def __init__(self, args: Sequence[Array], capture_count: int, opset: int) -> None:
        self.opset = opset
        self.inputs = {f"x{i}": x for i, x in enumerate(args)}
        self.captures = list(self.inputs)[len(args) - capture_count :]
        self.constants: dict[str, Array] = {}
        self.nodes: dict[str, Node] = {}
        self.values = dict(self.inputs)
        self.conditions: list[str] = []

    def constant(self, x: Array) -> str:
        name = f"c{len(self.values)}"
        self.values[name] = self.constants[name] = x
        return name

    def add(self, statement: Statement) -> list[str]:
        """Add a statement whose arguments are values of this program, and return its results."""
        require(len(self.nodes) < MOST_NODES, f"it runs more than {MOST_NODES} nodes")
        op, attrs = statement.resolved(self.opset)
        results = results_of(op, attrs, [self.values[arg] for arg in statement.args])
        names = []
        for item, x in enumerate(results) if isinstance(results, tuple) else [(None, results)]:
            names.append(name := f"v{len(self.values)}")
            self.nodes[name], self.values[name] = Node(op.name, statement.args, attrs, item), x
        return names

    def apply(self, op: str, *args: str, **attrs: Any) -> str:
        return self.add(Statement(("y",), op, args, tuple(attrs.items())))[0]

    def enter(self, body: Body, inputs: Sequence[str]) -> dict[str, str]:
        """Run a body once, and return the value that each of its names stands for."""
        require(len(inputs) == len(body.inputs), f"its body must have {len(inputs)} inputs")
        scope = {capture_name(i): name for i, name in enumerate(self.captures)}
        scope |= zip(body.inputs, inputs, strict=True)
        for statement in body.statements:
            results = self.add(statement._replace(args=tuple(looked_up(statement.args, scope))))
            scope |= zip(statement.outputs, results, strict=True)
        return scope

    def run(self, body: Body, inputs: Sequence[str]) -> list[str]:
        """Run a body once, and return its outputs."""
        return looked_up(body.outputs, self.enter(body, inputs))

    def decide(self, name: str) -> int:
        """Return a value of one element, and note that the course of the program depends on it."""
        self.conditions.append(name)
        return int(self.values[name].item())

    def carry(self, state: Sequence[str], results: Sequence[str]) -> list[str]:
        """Return a loop's next state, from the first of its body's results."""
        for old, new in zip(state, results[: len(state)], strict=True):
            require(self.values[old].shape == self.values[new].shape, "a state changes its shape")
        return list(results[: len(state)])

    def stack(self, items: Sequence[str], axis: int = 0) -> str:
        axis = checked_axis(axis, self.values[items[0]].ndim + 1)
        slices = [self.apply("Unsqueeze", item, axes=(axis,)) for item in items]
        return self.apply("Concat", *slices, axis=axis)

    def finished(self, results: Sequence[str]) -> Unfolded:
        program = Program("onnx", self.inputs, self.constants, self.nodes, tuple(results))
        return Unfolded(program, tuple(self.conditions))


def run_if(flat: Unfolding, inputs: Sequence[Any], attrs: Attrs) -> list[str]:
    (condition,) = inputs
    return flat.run(Body.of(attrs["then_branch" if flat.decide(condition) else "else_branch"]), [])


def run_loop(flat: Unfolding, inputs: Sequence[Any], attrs: Attrs) -> list[str]:
    """Run a loop, and return its last state and what its body gave in each round."""
    body, (limit, condition, *state) = Body.of(attrs["body"]), inputs
    most = flat.decide(limit) if limit else None
    going, rows = condition or flat.constant(np.array(True)), []
    for index in count():
        if (most is not None and index >= most) or not flat.decide(going):
            break
        require(index < MOST_NODES, f"it runs more than {MOST_NODES} rounds")
        going, *results = flat.run(body, [flat.constant(np.array(index, "int64")), going, *state])
        # Implementations differ on whether they heed it then.
        require(condition or flat.decide(going), "its body ends a loop that has no condition")
        state = flat.carry(state, results)
        rows.append(results[len(state) :])
    require(rows or len(body.outputs) == len(state) + 1, "it has no round to give its outputs")
    return [*state, *map(flat.stack, zip(*rows, strict=True))]


def scan_settings(attrs: Attrs, side: str, count: int) -> list[tuple[int, bool]]:
    """Return the axis of each scanned input or output, and whether it is scanned backwards."""
    axes = attrs.get(f"scan_{side}_axes", [0] * count)
    directions = attrs.get(f"scan_{side}_directions", [0] * count)
    require(len(axes) == len(directions) == count, f"it has {count} scanned {side}s")
    require(set(directions) <= {0, 1}, "a direction is 0 or 1")
    return list(zip(axes, map(bool, directions), strict=True))


def run_scan(flat: Unfolding, inputs: Sequence[Any], attrs: Attrs) -> list[str]:
    """Run a scan, and return its last state and what its body gave for each slice."""
    body, scanned = Body.of(attrs["body"]), attrs["num_scan_inputs"]
    state, rows = inputs[:-scanned], []
    sources = list(zip(inputs[-scanned:], scan_settings(attrs, "input", scanned), strict=True))
    length, *others = {flat.values[name].shape[axis] for name, (axis, _) in sources}
    require(length and not others, "the scanned axes must have one extent, which is not 0")
    for index in range(length):
        slices = [
            flat.apply("Gather", name, indices=length - 1 - index if is_back else index, axis=axis)
            for name, (axis, is_back) in sources
        ]
        results = flat.run(body, [*state, *slices])
        state = flat.carry(state, results)
        rows.append(results[len(state) :])
    columns = zip(
        zip(*rows, strict=True), scan_settings(attrs, "output", len(rows[0])), strict=True
    )
    stacked = [flat.stack(items[::-1] if back else items, axis) for items, (axis, back) in columns]
    return [*state, *stacked]
