"""Writes a native program as Python that builds a Relax module."""

from collections.abc import Mapping
from dataclasses import replace

from relayfuzz.backends.relax.spelling import require_construct, spell_node
from relayfuzz.operators.bodies import Structure
from relayfuzz.operators.construct import Body, Control
from relayfuzz.program.backend import Inexpressible
from relayfuzz.program.case import Case
from relayfuzz.program.graph import Node
from relayfuzz.program.types import Extent, TensorType
from relayfuzz.reference.types import types_across
from relayfuzz.render.script import Script
from relayfuzz.render.tidying import indented

Names = Mapping[str, str]


def write_module(script: Script, case: Case, names: Names) -> None:
    """Add lines that define the Relax module `mod`. Raises `Inexpressible`."""
    program, writer = case.program, Writer(case)
    body = []
    for name, node in writer.structure.main.items():
        *lines, expression = writer.write_node(name, node, names)
        body += [*lines, f"{names[name]} = bb.emit({expression})"]
    script.imports += ["import numpy as np", "import tvm", "from tvm import relax"]
    arrays = ", ".join(script.array(name, x) for name, x in program.inputs.items())
    script.input_lines, script.arguments = (
        [f"inputs = [{arrays}]"],
        "*map(tvm.runtime.tensor, inputs)",
    )
    script.lines += declare({names[name]: writer.types[name] for name in program.inputs}, "main")
    for name, x in program.constants.items():
        script.lines.append(f'{names[name]} = relax.const({script.array(name, x)}, "{x.dtype}")')
    outputs = ", ".join(names[name] for name in program.outputs)
    result = outputs if len(program.outputs) == 1 else f"relax.Tuple([{outputs}])"
    module = "bb.get()"
    if writer.structure.bodies:  # A dataflow block may hold no branch and no recursion.
        module = f"relax.transform.ConvertToDataflow(min_size=1)({module})"
    else:  # The output is bound apart, as some passes rewrite only a block's inner variables.
        body = ["with bb.dataflow():", *indented([*body, f"result = bb.emit_output({result})"])]
        result = "result"
    script.lines += [
        "bb = relax.BlockBuilder()",
        f'with bb.function("main", [{", ".join(names[name] for name in program.inputs)}]):',
        *indented([*body, f"bb.emit_func_output({result})"]),
        f"mod = {module}",
    ]


class Writer:
    """A writer of Relax nodes.

    Within a body, nodes are plain expressions, which BlockBuilder binds when it normalises the
    body.
    """

    def __init__(self, case: Case) -> None:
        self.program = case.program
        self.types = dict(types_across(case))
        self.structure = Structure(case.program)

    def write_node(self, name: str, node: Node, names: Names) -> list[str]:
        """Return the lines that must come first, and then the node's own expression."""
        op = self.program.frontend.operators[node.op]
        if name not in self.structure.constructs or op.relax:
            args = [self.types[arg] for arg in node.args]
            return [spell_node(op, node, [names[a] for a in node.args], args, self.types[name])]
        require_construct(construct := self.structure.constructs[name], node)
        write = {
            Control.BRANCH: self.write_branch,
            Control.FUNCTION: self.write_call,
            Control.LOOP: self.write_loop,
        }
        return write[construct.control](name, node, names)

    def write_body(self, body: Body, names: Names) -> list[str]:
        """Return the lines that assign each node of the body to its variable."""
        lines = []
        for name, node in body.nodes.items():
            *first, expression = self.write_node(name, node, names)
            lines += [*first, f"{names[name]} = {expression}"]
        return lines

    def write_branch(self, name: str, node: Node, names: Names) -> list[str]:
        """Return the lines of both arms, and then the `relax.If` expression."""
        lines = [
            line for body in self.structure.bodies[name] for line in self.write_body(body, names)
        ]
        return [*lines, f"relax.If({', '.join(names[arg] for arg in node.args)})"]

    def write_call(self, name: str, node: Node, names: Names) -> list[str]:
        """Return the lines that add the body as a global function, and then the call of it."""
        (body,), out = self.structure.bodies[name], names[name]
        params = {arg: f"{out}_p{i}" for i, arg in enumerate(body.params + body.captured)}
        inside, returned = {**names, **params}, type_source(self.types[name], out)
        function = (
            f"relax.Function([{', '.join(params.values())}], {inside[body.result]}, {returned})"
        )
        return [
            *declare({param: self.types[arg] for arg, param in params.items()}, out),
            *self.write_body(body, inside),
            f'{out}_f = bb.add_func(bb.normalize({function}), "{out}_f")',
            f"{out}_f({', '.join(names[arg] for arg in params)})",
        ]

    def write_loop(self, name: str, node: Node, names: Names) -> list[str]:
        """Return the lines that add a function which recurses on a count to 0, then its call."""
        (body,), out, kind = self.structure.bodies[name], names[name], self.types[name]
        # Each dynamic axis gets a name of its own, as Relax cannot learn n from an extent of 2*n.
        own = (Extent(((f"d{axis}", 1),)) for axis in range(kind.ndim))
        dims = (
            new if isinstance(dim, Extent) else dim for dim, new in zip(kind.dims, own, strict=True)
        )
        kind = replace(kind, dims=tuple(dims))
        x, y, count = (f"{out}_{word}" for word in ("x", "y", "count"))
        inside = dict(zip(body.params, (x, y), strict=True))
        inside |= {step: f"{out}_step{i}" for i, step in enumerate(body.nodes)}
        self.types |= dict.fromkeys(inside, kind)
        params, returned = f"[{x}, {y}, {count}]", type_source(kind, out)
        zero, one = (f'relax.const({number}, "int32")' for number in (0, 1))
        again = f"{out}_f({inside[body.result]}, {y}, relax.op.subtract({count}, {one}))"
        return [
            *declare({x: kind, y: kind, count: self.types[node.args[2]]}, out),
            f'{out}_f = bb.add_func(relax.Function.create_empty({params}, {returned}), "{out}_f")',
            *self.write_body(body, inside),
            f"{out}_body = relax.If(relax.op.greater({count}, {zero}), {again}, {x})",
            f"{out}_whole = relax.Function({params}, {out}_body, {returned})",
            f"bb.update_func({out}_f, bb.normalize({out}_whole))",
            f"{out}_f({', '.join(names[arg] for arg in node.args)})",
        ]


def declare(params: Mapping[str, TensorType], function: str) -> list[str]:
    """Return lines that define a function's parameters, and the extents that it names."""
    dims = [dim for kind in params.values() for dim in kind.dims if isinstance(dim, Extent)]
    lines = []
    for name in sorted({name for dim in dims for name, _ in dim.factors}):
        if Extent(((name, 1),)) not in dims:
            raise Inexpressible(f"Relax needs a parameter with an axis whose extent is just {name}")
        lines.append(f'{function}__{name} = tvm.tirx.Var("{name}", "int64")')
    return lines + [
        f'{name} = relax.Var("{name}", {type_source(kind, function)})'
        for name, kind in params.items()
    ]


def type_source(kind: TensorType, function: str) -> str:
    """Return the source of a type in this function. Raises `Inexpressible` on an unnamed dim."""
    if None in kind.dims:
        raise Inexpressible("Relax needs a name for each dynamic axis; give `extents`")
    dims = (d.source(f"{function}__") if isinstance(d, Extent) else str(d) for d in kind.dims)
    return f'relax.TensorType([{", ".join(dims)}], "{kind.dtype}")'
