"""Shrinker passes over the nodes that stand in an attribute, as the body of a branch or a loop."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from relayfuzz.program.case import Case
from relayfuzz.program.graph import Node, Program
from relayfuzz.reference.validate import plain_values


def nested_count(program: Program) -> int:
    """Return the number of nodes that stand in the attributes of other nodes."""
    table = program.frontend.operators
    nestings = ((table[node.op].nesting, node.attrs) for node in program.nodes.values())
    return sum(nesting.node_count(attrs) for nesting, attrs in nestings if nesting)


def unfolded_bodies(case: Case) -> Iterator[Case]:
    """Yield the case with a branch or a loop replaced by the nodes that it runs.

    Those of a loop may be too many, so the first few of them are also tried as the output.
    """
    program = case.program
    for name, node in program.nodes.items():
        if not (nesting := program.frontend.operators[node.op].nesting):
            continue
        values = plain_values(program)
        if flat := nesting.unfold([values[arg] for arg in node.args], node.attrs):
            whole, names = spliced(program, name, flat.program)
            result = names[flat.program.outputs[node.item or 0]]
            if (without := whole.rerouted(name, result)).nodes:
                yield case.with_program(without)
            for inner in reversed(list(flat.program.nodes)[: nesting.node_count(node.attrs) + 1]):
                yield case.with_program(whole.returning(names[inner]))


def spliced(program: Program, name: str, inner: Program) -> tuple[Program, Mapping[str, str]]:
    """Return the program with `inner` run on a node's arguments before it, and its new names."""
    taken, stem = [*program.leaves, *program.nodes], f"{name}_"
    while any(other.startswith(stem) for other in taken):
        stem += "_"
    names = {old: stem + old for old in (*inner.constants, *inner.nodes)}
    names |= zip(inner.inputs, program.nodes[name].args, strict=True)
    added = {
        names[old]: replace(node, args=tuple(names[arg] for arg in node.args))
        for old, node in inner.nodes.items()
    }
    nodes: dict[str, Node] = {}
    for other, node in program.nodes.items():
        nodes |= (added if other == name else {}) | {other: node}
    constants = {**program.constants, **{names[old]: x for old, x in inner.constants.items()}}
    return replace(program, constants=constants, nodes=nodes), names


def simpler_bodies(case: Case) -> Iterator[Case]:
    """Yield the case with fewer nodes, inputs or outputs in a body."""
    for name, node in case.program.nodes.items():
        if nesting := case.program.frontend.operators[node.op].nesting:
            for simpler in nesting.simpler(node):
                yield case.with_program(case.program.with_node(name, simpler))
