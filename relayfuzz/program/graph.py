"""A program: named tensors, and the operators that are applied to them in order."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from relayfuzz.program.frontend import Frontend, frontend_named
from relayfuzz.program.tensors import Array

Attrs = Mapping[str, Any]

MAX_NODES = 2000


@dataclass(frozen=True)
class Node:
    """One application of an operator to named values."""

    op: str
    args: tuple[str, ...]
    attrs: Attrs = field(default_factory=dict)
    item: int | None = None
    """The index of the result that the node takes, where the operator has several."""


@dataclass(frozen=True, eq=False)
class Program:
    """A dataflow graph with its input and constant data. Nodes are in evaluation order."""

    source: str
    """The name of the program's frontend."""
    inputs: Mapping[str, Array]
    constants: Mapping[str, Array]
    nodes: Mapping[str, Node]
    outputs: tuple[str, ...]

    @property
    def frontend(self) -> Frontend:
        return frontend_named(self.source)

    @property
    def leaves(self) -> dict[str, Array]:
        """The inputs and constants together, in a new dict."""
        return {**self.inputs, **self.constants}

    @property
    def ops(self) -> list[str]:
        return [node.op for node in self.nodes.values()]

    @property
    def last_uses(self) -> dict[str, str]:
        """The last node that reads each value."""
        return {arg: name for name, node in self.nodes.items() for arg in node.args}

    def ancestors(self, names: Iterable[str]) -> set[str]:
        """Return these names, and those of all values that they are computed from."""
        needed = set(names)
        for name, node in reversed(list(self.nodes.items())):
            if name in needed:
                needed.update(node.args)
        return needed

    def descendants(self, names: Iterable[str]) -> set[str]:
        """Return these names, and those of all values that are computed from them."""
        reached = set(names)
        for name, node in self.nodes.items():
            if not reached.isdisjoint(node.args):
                reached.add(name)
        return reached

    def pruned(self) -> "Program":
        """Return the program without the values that no output depends on."""
        live = self.ancestors(self.outputs)
        return replace(
            self,
            inputs={name: x for name, x in self.inputs.items() if name in live},
            constants={name: x for name, x in self.constants.items() if name in live},
            nodes={name: node for name, node in self.nodes.items() if name in live},
        )

    def returning(self, *outputs: str) -> "Program":
        """Return the program with these outputs, pruned."""
        return replace(self, outputs=outputs).pruned()

    def with_node(self, name: str, node: Node) -> "Program":
        """Return the program with this node under this name, pruned."""
        return replace(self, nodes={**self.nodes, name: node}).pruned()

    def with_data(self, data: Mapping[str, Array]) -> "Program":
        """Return the program with other data for some inputs and constants."""
        return replace(
            self,
            inputs={name: data.get(name, x) for name, x in self.inputs.items()},
            constants={name: data.get(name, x) for name, x in self.constants.items()},
        )

    def with_leaves(self, data: Mapping[str, Array], *, constant: bool = False) -> "Program":
        """Return the program with these names turned into inputs, or constants, with this data."""
        inputs = {name: x for name, x in self.inputs.items() if name not in data}
        constants = {name: x for name, x in self.constants.items() if name not in data}
        (constants if constant else inputs).update(data)
        nodes = {name: node for name, node in self.nodes.items() if name not in data}
        return replace(self, inputs=inputs, constants=constants, nodes=nodes).pruned()

    def rerouted(self, old: str, new: str) -> "Program":
        """Return the program with `new` used wherever `old` was."""

        def route(names: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(new if name == old else name for name in names)

        nodes = {name: replace(node, args=route(node.args)) for name, node in self.nodes.items()}
        return replace(self, nodes=nodes, outputs=route(self.outputs)).pruned()
