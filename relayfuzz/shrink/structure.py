"""Shrinker passes over the graph: fewer nodes, fewer outputs, plainer operators."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from relayfuzz.operators.record import plainest_first
from relayfuzz.program.case import Case
from relayfuzz.program.frontend import Frontend
from relayfuzz.program.graph import Node
from relayfuzz.reference.cutting import extract_subgraph
from relayfuzz.reference.validate import plain_values


def fewer_nodes(case: Case) -> Iterator[Case]:
    """Yield the case without half of its nodes, then without a quarter, and so on.

    The values of the removed nodes take their place, as inputs or constants.
    """
    names, values = list(case.program.nodes), plain_values(case.program)
    size = len(names)
    while size > 1:
        size = (size + 1) // 2
        for start in reversed(range(0, len(names), size)):
            kept = names[:start] + names[start + size :]
            yield case.with_program(extract_subgraph(case.program, kept, values))


def one_output(case: Case) -> Iterator[Case]:
    """Yield the case with each output alone, and then without each output."""
    outputs = case.program.outputs
    if len(outputs) > 1:
        for name in outputs:
            yield case.with_program(case.program.returning(name))
        for index in range(len(outputs)):
            yield case.with_program(case.program.returning(*outputs[:index], *outputs[index + 1 :]))


def bypassed_nodes(case: Case) -> Iterator[Case]:
    """Yield the case with one node replaced by one of its arguments."""
    program = case.program
    for name, node in program.nodes.items():
        for arg in dict.fromkeys(node.args):
            if (bypassed := program.rerouted(name, arg)).nodes:
                yield case.with_program(bypassed)


def fewer_arguments(case: Case) -> Iterator[Case]:
    """Yield the case without one argument of a node, such as a list's item or an optional bias."""
    for name, node in case.program.nodes.items():
        for index in reversed(range(len(node.args))):
            args = node.args[:index] + node.args[index + 1 :]
            yield case.with_program(case.program.with_node(name, replace(node, args=args)))


def plainer_operators(case: Case) -> Iterator[Case]:
    """Yield the case with an operator replaced by a stand-in, or by an early one of its family."""
    program = case.program
    table, ranks = program.frontend.operators, operator_ranks(program.frontend)
    for name, node in program.nodes.items():
        earlier = list(ranks)[: ranks.get(node.op)]
        family = [op for op in earlier if table[node.op].family in (op, table[op].family or None)]
        for op in [*(op for op in earlier if table[op].stand_in is not None), *family[:2]]:
            attrs = {
                key: value for key, value in node.attrs.items() if key in table[op].attribute_types
            }
            for args in dict.fromkeys([node.args, *((arg,) for arg in node.args)]):
                yield case.with_program(program.with_node(name, Node(op, args, attrs)))


@cache
def operator_ranks(frontend: Frontend) -> dict[str, int]:
    """Return each operator's rank, the plainest first."""
    ops = plainest_first(frontend.operators.values())
    return {op.name: rank for rank, op in enumerate(ops)}
