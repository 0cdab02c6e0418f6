"""Writes a native program as Python that builds a Relax module."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from relayfuzz.backends.relax import functions
from relayfuzz.backends.relax.signatures import (
    declare_extents,
    declare_params,
    names_in,
    undefined_names,
    with_names,
)
from relayfuzz.backends.relax.spelling import Scope, keywords_of, spell_node
from relayfuzz.operators.bodies import Structure
from relayfuzz.operators.construct import Control
from relayfuzz.operators.relax import new_names, tensor_type
from relayfuzz.program.backend import Inexpressible
from relayfuzz.program.case import Case
from relayfuzz.program.graph import Node
from relayfuzz.reference.types import types_across
from relayfuzz.render.script import Script
from relayfuzz.render.tidying import indented

Names = Mapping[str, str]


def write_module(script: Script, case: Case, names: Names) -> None:
    """Add lines that define the Relax module `mod`. Raises `Inexpressible`."""
    program, writer, scope = case.program, Writer(case), Scope()
    params = {names[name]: with_names(names[name], writer.types[name]) for name in program.inputs}
    for name in undefined_names(params):
        raise Inexpressible(f"Relax needs a parameter with an axis whose extent is just {name}")
    outputs = ", ".join(names[name] for name in program.outputs)
    result = outputs if len(program.outputs) == 1 else f"relax.Tuple([{outputs}])"
    body = writer.write_body(writer.structure.main, result, names, scope)
    script.imports += ["import numpy as np", "import tvm", "from tvm import relax"]
    script.imports.append("from tvm.script import relax as R")
    arrays = ", ".join(script.array(name, x) for name, x in program.inputs.items())
    script.input_lines = [f"inputs = [{arrays}]"]
    script.arguments = "*map(tvm.runtime.tensor, inputs)"
    script.lines += declare_extents(names_in(params.values()), scope)
    script.lines += declare_params(params, scope)
    for name, x in program.constants.items():
        script.lines.append(f'{names[name]} = relax.const({script.array(name, x)}, "{x.dtype}")')
    script.lines += [
        "bb = relax.BlockBuilder()",
        *writer.definitions,
        f'with bb.function("main", [{", ".join(params)}]):',
        *indented([*body, "bb.emit_func_output(result)"]),
        "mod = bb.get()",
    ]
    if writer.structure.constructs:  # If this fails, the fault is not TVM's.
        script.lines.append(check := "assert relax.analysis.check_well_formed(mod)")
        script.posted[check] = None


class Writer:
    """A writer of the bodies of Relax functions. `functions` writes their calls and headers."""

    def __init__(self, case: Case) -> None:
        self.program = case.program
        self.types = dict(types_across(case))
        self.structure = Structure(case.program)
        self.definitions: list[str] = []
        """The lines that add the global functions, each after those that it calls."""
        self.tuples: dict[str, str] = {}
        """The variable of each call with several results in the present block, by its source."""

    def write_body(
        self,
        nodes: Mapping[str, Node],
        result: str,
        names: Names,
        scope: Scope,
        out: str = "result",
    ) -> list[str]:
        """Return the lines that emit these nodes in blocks, and assign the `result` to `out`."""
        blocks, lines, bb = list(self.blocks(nodes)), [], scope.builder
        for index, (is_dataflow, members) in enumerate(blocks, 1):
            self.tuples = {}
            emitted = [line for name in members for line in self.bind(name, names, scope)]
            if not is_dataflow:
                lines += emitted
                continue
            # Outputs are bound apart, as some passes rewrite only a block's inner variables.
            if index == len(blocks):
                emitted.append(f"{out} = {bb}.emit_output({result})")
                return [*lines, f"with {bb}.dataflow():", *indented(emitted)]
            leaving = (names[name] for name in self.used_after(members))
            emitted += [f"{variable} = {bb}.emit_output({variable})" for variable in leaving]
            lines += [f"with {bb}.dataflow():", *indented(emitted)]
        return [*lines, f"{out} = {result}"]

    def blocks(self, nodes: Mapping[str, Node]) -> Iterator[tuple[bool, list[str]]]:
        """Yield the nodes of each binding block, and whether it is a dataflow block.

        Such a block may hold no branch, and no function that could capture its variables.
        """
        is_open, in_dataflow = True, {}
        for name, node in nodes.items():
            op = self.structure.constructs.get(name)
            if op and (opens := op.opens_dataflow(node.attrs)) is not None:
                is_open, in_dataflow[name] = opens, False
            else:
                is_branch = op and op.control is Control.BRANCH
                in_dataflow[name] = is_open and not (is_branch or functions.is_local(op, node))
        for is_dataflow, members in groupby(nodes, in_dataflow.__getitem__):
            yield is_dataflow, list(members)

    def used_after(self, members: Sequence[str]) -> list[str]:
        """Return the nodes of a block that something outside it reads."""
        inside = set(members).union(*(self.structure.enclosed.get(name, ()) for name in members))
        return [name for name in members if not self.structure.users[name] <= inside]

    def bind(self, name: str, names: Names, scope: Scope) -> list[str]:
        """Return the lines that emit a node. Nodes that take parts of one call share that call."""
        *lines, source = self.write_node(name, names, scope)
        out, item = names[name], self.program.nodes[name].item
        if item is not None:
            if source not in self.tuples:
                self.tuples[source] = f"{out}_all"
                lines.append(f"{out}_all = {scope.builder}.emit({source})")
            source = f"{self.tuples[source]}[{item}]"
        emission = f"{out} = {scope.builder}.emit({source})"
        return [*lines, *(self.name_extents(name, source, names, scope) or [emission])]

    def name_extents(self, name: str, source: str, names: Names, scope: Scope) -> list[str]:
        """Return lines that name the extents of a result whose shape depends on values."""
        if not self.program.frontend.operators[self.program.nodes[name].op].dynamic:
            return []
        kind = tensor_type(new_names(self.types[name].ndim), self.types[name].dtype)
        return [f"{names[name]} = {scope.builder}.match_cast({source}, {kind.source})"]

    def write_node(self, name: str, names: Names, scope: Scope) -> list[str]:
        """Return the lines that must come first, and then an expression for the node's results."""
        node = self.program.nodes[name]
        op = self.program.frontend.operators[node.op]
        if op.relax or not (construct := self.structure.constructs.get(name)):
            args, types = [names[arg] for arg in node.args], [self.types[a] for a in node.args]
            return spell_node(op, node, args, types, self.types[name], scope).splitlines()
        if not construct.in_relax:
            raise Inexpressible(f"Relax has no counterpart of {op.name}")
        if construct.control is Control.BRANCH:
            return self.write_branch(name, names, scope)
        write = functions.write_loop if construct.control is Control.LOOP else functions.write_call
        return write(self, name, names, scope)

    def write_branch(self, name: str, names: Names, scope: Scope) -> list[str]:
        """Return the lines of both arms, and then the `relax.If` expression.

        An arm is one nested expression, which BlockBuilder binds inside it. A node that needs a
        builder has none there, so it is emitted before the branch, as is all that it reads.
        """
        arms = [inner for body in self.structure.bodies[name] for inner in body.nodes]
        early, lines = self.program.ancestors(filter(self.needs_builder, arms)), []
        for inner in arms:
            if inner in early:
                lines += self.bind(inner, names, scope)
                continue
            *first, source = self.write_node(inner, names, scope)
            item = self.program.nodes[inner].item
            lines += [*first, f"{names[inner]} = {source}" + f"[{item}]" * (item is not None)]
        args = ", ".join(names[arg] for arg in self.program.nodes[name].args)
        return [*lines, f"relax.If({args})"]

    def needs_builder(self, name: str) -> bool:
        """Return whether the node, or one in its bodies, cannot be a mere expression."""
        node = self.program.nodes[name]
        op = self.program.frontend.operators[node.op]
        if op.dynamic or functions.is_local(self.structure.constructs.get(name), node):
            return True
        inner = self.structure.enclosed.get(name, ())
        is_in_rule = op.relax is not None and "builder" in keywords_of(op.relax)
        return is_in_rule or any(map(self.needs_builder, inner))
