"""The part of a script that builds `mod`, the module that every executor is given."""

from collections.abc import Container
from dataclasses import dataclass, field, replace
from functools import cached_property

from relayfuzz.backends.relax.spelling import in_relax
from relayfuzz.frontends.native.operators.language.construct import Site
from relayfuzz.frontends.native.operators.language.dynamic import dynamic_axes
from relayfuzz.frontends.native.operators.language.scopes import (
    bodies,
    captured,
    constructs_in,
    shared,
)
from relayfuzz.operators import operators_of
from relayfuzz.operators.spelling import literal, spell_call
from relayfuzz.program.case import Case
from relayfuzz.program.dialect import RELAX
from relayfuzz.program.graph import Node, Program
from relayfuzz.program.tensors import Array, is_bulky, written
from relayfuzz.reference.validate import validate
from relayfuzz.render.names import identifiers

PREPARED = {name: ["ToANormalForm", name] for name in ("PartialEvaluate", "ToGraphNormalForm")}
"""Passes that take one form of program only, after those that give it."""

INPUT_TYPES = "types = [(name, (x.shape, x.dtype.name)) for name, x in inputs.items()]"
BIND_PARAMS = 'mod["main"] = relay.build_module.bind_params_by_name(mod["main"], params)'


@dataclass
class Script:
    """Lines of Python, and the bulky tensors that they read from `data`."""

    imports: list[str] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)
    data: dict[str, Array] = field(default_factory=dict)
    has_nested_outputs: bool = False
    """`mod` may give tuples within tuples, so an output's name is its place among the tensors."""
    holds_values: bool = True
    """If not, even the smallest tensor is read from `data`."""

    def array(self, name: str, x: Array) -> str:
        if is_bulky(x) or not self.holds_values:
            self.data[name] = x
            return f"data[{literal(name)}]"
        if not x.size:
            return f'np.zeros({literal(x.shape)}, "{x.dtype}")'
        return f'np.array({literal(written(x))}, "{x.dtype}")'

    def define_inputs(self, arrays: dict[str, str]) -> None:
        """Both the keys and the values are Python source."""
        entries = [f"{key}: {array}" for key, array in arrays.items()]
        if len(entries) > 1:
            self.lines += ["inputs = {", *(f"    {entry}," for entry in entries), "}"]
        else:
            self.lines.append(f"inputs = {{{''.join(entries)}}}")


def module_script(case: Case, *, holds_values: bool = True) -> Script:
    """Defines `inputs`, by the names of the module's parameters, and `mod`.

    Raises `Inexpressible` for a case that Relax cannot spell.
    """
    script, names = Script(holds_values=holds_values), identifiers(case.program)
    if case.program.source == "torch":
        write_torch(script, case.program, names)
        (write_export if case.run.dialect == RELAX else write_trace)(script, case.program)
    elif case.run.dialect == RELAX:
        write_relax(script, case.program, names)
    else:
        write_relay(script, case.program, names)
    for step in [step for name in case.run.passes for step in PREPARED.get(name, [name])]:
        script.lines.append(f"mod = relay.transform.{step}()(relay.transform.InferType()(mod))")
    return script


def write_relay(script: Script, program: Program, names: dict[str, str]) -> None:
    script.imports += ["import numpy as np", "import tvm", "from tvm import relay"]
    write_inputs(script, program, names)
    for name, axes in dynamic_axes(program).items():
        variable = f"relay.var({literal(names[name])}, {tensor_type(program.inputs[name], axes)})"
        script.lines.append(f"{names[name]} = {variable}")
    for name, x in program.constants.items():
        # Without a dtype, relay.const narrows 64-bit arrays.
        script.lines.append(f'{names[name]} = relay.const({script.array(name, x)}, "{x.dtype}")')
    params = ", ".join(names[name] for name in program.inputs)
    outputs = ", ".join(names[name] for name in program.outputs)
    result = outputs if len(program.outputs) == 1 else f"relay.Tuple([{outputs}])"
    lines, body = Scopes(program).written("scope", list(program.nodes), result, names)
    main = f"relay.Function([{params}], {body})"
    prelude = any(op.needs_prelude for op in constructs_in(program).values())
    if prelude or any(line.startswith("mod[") for line in lines):
        script.lines += ["mod = tvm.IRModule()", *['mod.import_from_std("prelude.rly")'] * prelude]
        script.lines += [*lines, f'mod["main"] = {main}', "mod = relay.transform.InferType()(mod)"]
    else:
        script.lines += [*lines, f"mod = tvm.IRModule.from_expr({main})"]


class Scopes:
    """Writes the nodes of a Relay program, each body just before the construct that holds it."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.constructs = constructs_in(program)
        self.bodies = bodies(program)
        self.shared = shared(program)

    def written(
        self, scope: str, nodes: list[str], result: str, names: dict[str, str]
    ) -> tuple[list[str], str]:
        """The lines of one scope, and the expression that it comes to."""
        inner = {name for node in nodes for name in self.bodies.get(node, ())}
        own = [name for name in nodes if name not in inner]
        lines: list[str] = []
        for name in own:
            lines += self.statements(name, names)
            if name in self.shared:
                lines.append(f'{names[name]} = {scope}.let("{names[name]}", {names[name]})')
        if self.shared.isdisjoint(own):
            return lines, result
        lines = [f"{scope} = relay.ScopeBuilder()", *lines, f"{scope}.ret({result})"]
        return lines, f"{scope}.get()"

    def statements(self, name: str, names: dict[str, str]) -> list[str]:
        node = self.program.nodes[name]
        if name not in self.constructs:
            return [f"{names[name]} = {expression(self.program, node, names)}"]
        args, types = [names[arg] for arg in node.args], [self.types[arg] for arg in node.args]
        site = Site(names[name], args, types, node.attrs)
        if name in self.bodies:
            return self.binding(name, site, names)
        return self.constructs[name].write(site)

    def binding(self, name: str, site: Site, names: dict[str, str]) -> list[str]:
        op, nodes = self.constructs[name], self.bodies[name]
        result, *given = self.program.nodes[name].args
        if op.closed(site.attrs):
            given += captured(self.program, name, nodes)
        params = {arg: f"{site.out}_p{i}" for i, arg in enumerate(dict.fromkeys(given))}
        variables = [f'{p} = relay.var("{p}", {self.types[arg]})' for arg, p in params.items()]
        inside = names | params
        lines, body = self.written(f"{site.out}_scope", nodes, inside[result], inside)
        site = replace(
            site, args=[body, *map(names.__getitem__, params)], params=[*params.values()]
        )
        return [*variables, *lines, *op.write(site)]

    @cached_property
    def types(self) -> dict[str, str]:
        """Whatever depends on a dynamic input may have any extents."""
        dynamic = self.program.fed_by(n for n, axes in dynamic_axes(self.program).items() if axes)
        return {
            name: f"relay.TensorType({tensor_type(x, range(x.ndim * (name in dynamic)))})"
            for name, x in validate(self.program).items()
        }


def write_relax(script: Script, program: Program, names: dict[str, str]) -> None:
    values, body = validate(program), []
    for name, node in program.nodes.items():
        args = [names[arg] for arg in node.args], [values[arg] for arg in node.args]
        body.append(f"{names[name]} = bb.emit({in_relax(node, *args, values[name])})")
    script.imports += ["import numpy as np", "import tvm", "from tvm import relax"]
    write_inputs(script, program, names)
    for name, x in program.inputs.items():
        kind = f'relax.TensorType({literal(x.shape)}, "{x.dtype}")'
        script.lines.append(f'{names[name]} = relax.Var("{names[name]}", {kind})')
    for name, x in program.constants.items():
        script.lines.append(f'{names[name]} = relax.const({script.array(name, x)}, "{x.dtype}")')
    outputs = ", ".join(names[name] for name in program.outputs)
    result = outputs if len(program.outputs) == 1 else f"relax.Tuple([{outputs}])"
    script.lines += [
        "bb = relax.BlockBuilder()",
        f'with bb.function("main", [{", ".join(names[name] for name in program.inputs)}]):',
        "    with bb.dataflow():",
        *(f"        {line}" for line in [*body, f"result = bb.emit_output({result})"]),
        "    bb.emit_func_output(result)",
        "mod = bb.get()",
    ]


def write_torch(script: Script, program: Program, names: dict[str, str]) -> None:
    spelt = names | {name: f"self.{names[name]}" for name in program.constants}
    body = [
        f"{names[name]} = {expression(program, node, spelt)}"
        for name, node in program.nodes.items()
    ]
    script.imports += ["import numpy as np", "import torch"]
    if any("F." in line for line in body):
        script.imports.append("import torch.nn.functional as F")
    script.lines += ["", "class Model(torch.nn.Module):"]
    if program.constants:
        script.lines += ["    def __init__(self):", "        super().__init__()"]
        for name, x in program.constants.items():
            tensor = f"torch.tensor({script.array(name, x)})"
            script.lines.append(f'        self.register_buffer("{names[name]}", {tensor})')
        script.lines.append("")
    outputs = ", ".join(spelt[name] for name in program.outputs)
    script.lines += [
        f"    def forward({', '.join(['self', *map(names.__getitem__, program.inputs)])}):",
        *(f"        {line}" for line in [*body, f"return {outputs}"]),
        "",
        "",
    ]
    write_inputs(script, program, names)
    script.lines.append("examples = [torch.tensor(x) for x in inputs.values()]")


def write_export(script: Script, program: Program) -> None:
    converter = "from tvm.relax.frontend.torch import from_exported_program"
    script.imports += ["import tvm", "from tvm import relax", converter]
    options = "run_ep_decomposition=False, unwrap_unit_return_tuple=True"
    script.lines += [
        "model = Model().eval()",
        "program = torch.export.export(model, tuple(examples)).run_decompositions()",
        "# What TVM is given still computes what the model does.",
        "torch.testing.assert_close(program.module()(*examples), model(*examples), equal_nan=True)",
        f"mod = from_exported_program(program, {options})",
    ]


def write_trace(script: Script, program: Program) -> None:
    script.imports += ["import tvm", "from tvm import relay"]
    script.lines += [
        "traced = torch.jit.trace(Model().eval(), examples, check_trace=False)",
        INPUT_TYPES,
        "mod, params = relay.frontend.from_pytorch(traced, types)",
    ]
    if program.constants:
        script.lines.append(BIND_PARAMS)


def write_inputs(script: Script, program: Program, names: dict[str, str]) -> None:
    inputs = program.inputs.items()
    script.define_inputs({literal(names[name]): script.array(name, x) for name, x in inputs})


def tensor_type(x: Array, dynamic: Container[int]) -> str:
    extents = ("relay.Any()" if axis in dynamic else str(n) for axis, n in enumerate(x.shape))
    return f'shape=[{", ".join(extents)}], dtype="{x.dtype}"'


def expression(program: Program, node: Node, names: dict[str, str]) -> str:
    op = operators_of(program.source)[node.op]
    args = [names[arg] for arg in node.args]
    if op.spell:
        call = op.spell(args, node.attrs)
    else:
        path = f"relay.{op.name}" if program.source == "relay" else op.name
        listed = [f"[{', '.join(args)}]"] if op.takes_list else args
        call = spell_call(path.replace("torch.nn.functional.", "F."), listed, node.attrs)
    return call if node.item is None else f"{call}[{node.item}]"
