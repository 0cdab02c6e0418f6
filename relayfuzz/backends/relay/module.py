"""Writes a native program as Python that builds a Relay module."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace

from relayfuzz.operators.bodies import Structure
from relayfuzz.operators.construct import Body, Construct, Control, Site
from relayfuzz.operators.spelling import literal
from relayfuzz.program.backend import Inexpressible
from relayfuzz.program.graph import Node, Program
from relayfuzz.program.types import TensorType
from relayfuzz.reference.types import types_of
from relayfuzz.render.script import Script, call_source

Names = Mapping[str, str]


def write_module(script: Script, program: Program, names: Names) -> None:
    """Add lines that define the Relay module `mod`. Raises `Inexpressible`."""
    script.imports += ["import numpy as np", "import tvm", "from tvm import relay"]
    script.add_inputs(program, names)
    for name in program.inputs:
        variable = f"relay.var({literal(names[name])}, {type_source(types_of(program)[name])})"
        script.lines.append(f"{names[name]} = {variable}")
    for name, x in program.constants.items():
        # Without a dtype, relay.const narrows 64-bit arrays.
        script.lines.append(f'{names[name]} = relay.const({script.array(name, x)}, "{x.dtype}")')
    params = ", ".join(names[name] for name in program.inputs)
    outputs = ", ".join(names[name] for name in program.outputs)
    result = outputs if len(program.outputs) == 1 else f"relay.Tuple([{outputs}])"
    writer = Writer(program)
    lines, body = writer.write_scope("scope", writer.structure.main, result, names)
    main = f"relay.Function([{params}], {body})"
    prelude = any(op.needs_prelude for op in writer.structure.constructs.values())
    if prelude or any(line.startswith("mod[") for line in lines):
        script.lines += ["mod = tvm.IRModule()", *['mod.import_from_std("prelude.rly")'] * prelude]
        script.lines += [*lines, f'mod["main"] = {main}', "mod = relay.transform.InferType()(mod)"]
    else:
        script.lines += [*lines, f"mod = tvm.IRModule.from_expr({main})"]


class Writer:
    """A writer of Relay nodes, which puts each function's body just before its construct."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.structure = Structure(program)
        self.constructs = self.structure.constructs
        self.needs_let = self.used_more_than_once()

    def write_scope(
        self, scope: str, nodes: Mapping[str, Node], result: str, names: Names
    ) -> tuple[list[str], str]:
        """Return the lines of one scope, and the expression for its result."""
        inside = set(self.with_branches(nodes))
        lines: list[str] = []
        for name in filter(inside.__contains__, self.program.nodes):
            lines += self.write_node(name, names)
            if name in self.needs_let:
                lines.append(f'{names[name]} = {scope}.let("{names[name]}", {names[name]})')
        if self.needs_let.isdisjoint(inside):
            return lines, result
        lines = [f"{scope} = relay.ScopeBuilder()", *lines, f"{scope}.ret({result})"]
        return lines, f"{scope}.get()"

    def with_branches(self, nodes: Mapping[str, Node]) -> Iterator[str]:
        """Yield these nodes and those of their branches, which in graph form need no scope."""
        for name in nodes:
            yield name
            if name in self.constructs and self.constructs[name].control is Control.BRANCH:
                for body in self.structure.bodies[name]:
                    yield from self.with_branches(body.nodes)

    def write_node(self, name: str, names: Names) -> list[str]:
        """Return the lines that assign this node to its variable."""
        node = self.program.nodes[name]
        if name not in self.constructs:
            return [f"{names[name]} = {self.expression(node, names)}"]
        op, args = self.constructs[name], [names[arg] for arg in node.args]
        site = Site(names[name], args, list(map(self.annotation, node.args)), node.attrs)
        if op.control is Control.FUNCTION:
            return self.write_function(name, site, names)
        if op.step:
            site = replace(site, step=self.step_source(self.structure.bodies[name][0], site.out))
        return lines_of(op, site)

    def write_function(self, name: str, site: Site, names: Names) -> list[str]:
        """Return the lines of a let or a call: its parameters, its body, then the construct."""
        op, (body,) = self.constructs[name], self.structure.bodies[name]
        given = body.params + body.captured * op.closed(site.attrs)
        params = {arg: f"{site.out}_p{i}" for i, arg in enumerate(given)}
        variables = [f'{p} = relay.var("{p}", {self.annotation(a)})' for a, p in params.items()]
        inside = {**names, **params}
        lines, result = self.write_scope(
            f"{site.out}_scope", body.nodes, inside[body.result], inside
        )
        args = [result, *map(names.__getitem__, params)]
        return [
            *variables,
            *lines,
            *lines_of(op, replace(site, args=args, params=[*params.values()])),
        ]

    def step_source(self, body: Body, out: str) -> str:
        """Return a loop's body as one expression, in the variables that its template defines."""
        sources = dict(zip(body.params, (f"{out}_x", f"{out}_y"), strict=True))
        for name, node in body.nodes.items():
            sources[name] = self.expression(node, sources)
        return sources[body.result]

    def expression(self, node: Node, names: Names) -> str:
        """Return the source of a node that is not a construct. Raises `Inexpressible`."""
        if not (op := self.program.frontend.operators[node.op]).in_relay:
            raise Inexpressible(f"Relay has no counterpart of {op.name}; use --tvm upstream")
        return call_source(op, f"relay.{op.name}", node, names)

    def annotation(self, name: str) -> str:
        """Return the source of the value's type.

        If any extent is dynamic, all are written as `Any`, since Relay may infer that for them all.
        """
        kind = types_of(self.program)[name]
        loose = kind if kind.is_static else replace(kind, dims=(None,) * kind.ndim)
        return f"relay.TensorType({type_source(loose)})"

    def used_more_than_once(self) -> set[str]:
        """Return the constructs that a let must name, as Relay binds each variable only once."""
        occurrences, named = Counter(self.program.outputs), set[str]()
        for name, node in reversed(list(self.program.nodes.items())):
            op = self.constructs.get(name)
            if occurrences[name] > 1 and op and op.has_variables:
                named.add(name)
                occurrences[name] = 1
            for arg in node.args:
                occurrences[arg] += (
                    2 if op and op.rereads(node.attrs) else min(occurrences[name], 2)
                )
        return named


def lines_of(op: Construct, site: Site) -> list[str]:
    """Return the lines that build a construct. Raises `Inexpressible`."""
    if not op.write:
        raise Inexpressible(f"Relay has no counterpart of {op.name}; use --tvm upstream")
    return op.write(site)


def type_source(kind: TensorType) -> str:
    """Return the source of the `shape` and `dtype` arguments that declare this type."""
    extents = (str(dim) if isinstance(dim, int) else "relay.Any()" for dim in kind.dims)
    return f'shape=[{", ".join(extents)}], dtype="{kind.dtype}"'
