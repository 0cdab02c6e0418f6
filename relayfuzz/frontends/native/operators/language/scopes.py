"""Which nodes of a flat program stand inside a let or a function."""

from collections import Counter, defaultdict

from relayfuzz.frontends.native.operators.language.construct import Construct
from relayfuzz.operators import operators_of
from relayfuzz.program.graph import Program


def constructs_in(program: Program) -> dict[str, Construct]:
    table = operators_of(program.source)
    records = {name: table[node.op] for name, node in program.nodes.items()}
    return {name: op for name, op in records.items() if isinstance(op, Construct)}


def bodies(program: Program) -> dict[str, list[str]]:
    """For each node that binds, those that serve nothing but its first argument, in order.

    Any two bodies are apart, or one lies inside the other.
    """
    users: dict[str, set[str | None]] = defaultdict(set, {name: {None} for name in program.outputs})
    for name, node in program.nodes.items():
        for arg in node.args:
            users[arg].add(name)

    def body(binder: str) -> list[str]:
        inside, given = {binder}, program.nodes[binder].args[1:]
        for name in reversed(list(program.nodes)):
            if users[name] and users[name] <= inside and name not in given:
                inside.add(name)
        return [name for name in program.nodes if name in inside and name != binder]

    return {name: body(name) for name, op in constructs_in(program).items() if op.binds}


def captured(program: Program, binder: str, body: list[str]) -> list[str]:
    """What a body reads from outside itself, apart from constants."""
    read = [program.nodes[binder].args[0], *(a for name in body for a in program.nodes[name].args)]
    return [name for name in read if name not in body and name not in program.constants]


def shared(program: Program) -> set[str]:
    """The constructs that a let must name: they hold variables, and would occur more than once."""
    constructs, occurrences, named = constructs_in(program), Counter(program.outputs), set[str]()
    for name, node in reversed(list(program.nodes.items())):
        if occurrences[name] > 1 and name in constructs and constructs[name].has_variables:
            named.add(name)
            occurrences[name] = 1
        rereads = name in constructs and constructs[name].rereads(node.attrs)
        for arg in node.args:
            occurrences[arg] += 2 if rereads else min(occurrences[name], 2)
    return named
