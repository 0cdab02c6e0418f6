"""Cuts a subgraph out of a program, with the right values in place of the other nodes."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from relayfuzz.program.graph import Program
from relayfuzz.program.tensors import Array


def extract_subgraph(
    program: Program, kept: Collection[str], values: Mapping[str, Array]
) -> Program:
    """Return the program with only the `kept` nodes, and the others replaced by their values.

    A value that was known at compile time becomes a constant, and any other an input.
    """
    kept, varying = set(kept), program.descendants(program.inputs)
    nodes = {name: node for name, node in program.nodes.items() if name in kept}
    used = {arg for node in nodes.values() for arg in node.args}
    gone = [name for name in program.nodes if name not in kept]
    return replace(
        program,
        inputs={**program.inputs, **{name: values[name] for name in gone if name in varying}},
        constants={**program.constants, **{n: values[n] for n in gone if n not in varying}},
        nodes=nodes,
        outputs=tuple(name for name in nodes if name in program.outputs or name not in used),
    ).pruned()
