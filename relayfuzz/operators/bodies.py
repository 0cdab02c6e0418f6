"""The structure of a program: which nodes stand in the body of each branch, function and loop.

A case lists its nodes flat, so that evaluating and shrinking need not know of control flow. A
backend writes a module from these bodies.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping

from relayfuzz.operators.construct import Body, Control, constructs_in
from relayfuzz.program.graph import Node, Program


class Structure:
    """The bodies of a program's constructs. Two bodies are either disjoint or nested."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.constructs = constructs_in(program)
        self.users: dict[str, set[str | None]] = defaultdict(set)
        """The nodes that read each value. None stands for the program's outputs."""
        for name, node in program.nodes.items():
            for arg in node.args:
                self.users[arg].add(name)
        for name in program.outputs:
            self.users[name].add(None)
        self.bodies: dict[str, tuple[Body, ...]] = {}
        """The bodies of each node: two for a branch, and one for a function or a loop."""
        self.enclosed: dict[str, set[str]] = {}
        """The names of all nodes inside each node's bodies, at any depth."""
        for name in self.constructs:
            self.add_bodies(name)
        self.main = self.outermost(program.nodes)
        """The top-level nodes, which are in no body."""

    def add_bodies(self, name: str) -> None:
        op, node = self.constructs[name], self.program.nodes[name]
        if op.step:
            self.bodies[name] = (op.step(name, node.attrs),)
            return
        if op.control is Control.NONE:
            return
        positions = (1, 2) if op.control is Control.BRANCH else (0,)
        insides = [self.serving_only(name, position) for position in positions]
        params = tuple(dict.fromkeys(node.args[1:])) if op.control is Control.FUNCTION else ()
        self.enclosed[name] = set().union(*insides)
        self.bodies[name] = tuple(
            self.body(params, inside, node.args[position])
            for position, inside in zip(positions, insides, strict=True)
        )

    def serving_only(self, owner: str, position: int) -> list[str]:
        """Return, in order, the nodes that are used only to compute this argument of `owner`."""
        args = self.program.nodes[owner].args
        inside, others = {owner}, args[:position] + args[position + 1 :]
        for name in reversed(list(self.program.nodes)):
            if self.users[name] and self.users[name] <= inside and name not in others:
                inside.add(name)
        return [name for name in self.program.nodes if name in inside and name != owner]

    def body(self, params: tuple[str, ...], inside: list[str], result: str) -> Body:
        """Return the body made of the nodes `inside`, with the outer values that it captures."""
        read = [result, *(arg for name in inside for arg in self.program.nodes[name].args)]
        known = {*inside, *params, *self.program.constants}
        captured = tuple(dict.fromkeys(name for name in read if name not in known))
        return Body(params, self.outermost(inside), result, captured)

    def outermost(self, names: Collection[str]) -> Mapping[str, Node]:
        """Return those of these nodes that are not inside a body of another of them."""
        inner = set().union(*(self.enclosed.get(name, ()) for name in names))
        return {name: self.program.nodes[name] for name in names if name not in inner}
