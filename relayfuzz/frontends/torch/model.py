"""Writes a program as a torch.nn.Module."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from relayfuzz.frontends.torch.layers import LayerUse, as_layer
from relayfuzz.frontends.torch.positions import by_position
from relayfuzz.frontends.torch.record import Update
from relayfuzz.operators.spelling import literal
from relayfuzz.program.graph import Program
from relayfuzz.program.tensors import Array, written
from relayfuzz.render.script import Script, call_source, range_source

Names = Mapping[str, str]

INFERRED_DTYPES = ("bool", "int64", "float32")
"""The dtypes that `torch.tensor` gives to Python's own values."""


@dataclass(frozen=True)
class Style:
    """The ways of writing a model that change no result, but that a converter can tell apart."""

    has_parameters: bool = False
    """Whether float32 constants are parameters, and the others buffers that are not persistent."""
    is_positional: bool = False
    """Whether required arguments go by position."""
    has_layers: bool = False
    """Whether a function is written as its layer of `torch.nn`, where it has one."""


def write_model(script: Script, program: Program, names: Names, style: Style) -> None:
    """Add lines that define `Model`, and a variable for each input."""
    uses = {
        name: as_layer(program, node) for name, node in program.nodes.items() if style.has_layers
    }
    layers = {name: use for name, use in uses.items() if use}
    script.imports += ["import numpy as np", "import torch", "import torch.nn.functional as F"]
    script.lines += ["", "class Model(torch.nn.Module):"]
    if fields := field_lines(script, program, names, style, layers):
        script.lines.append("    def __init__(self):")
        script.lines += [*(f"        {line}" for line in ["super().__init__()", *fields]), ""]
    inputs = [names[name] for name in program.inputs]
    script.lines += [
        f"    def forward({', '.join(['self', *inputs])}):",
        *(f"        {line}" for line in forward_lines(program, names, style, layers)),
        "",
        *(
            f"{names[name]} = {tensor_source(script, name, x)}"
            for name, x in program.inputs.items()
        ),
    ]
    script.reference = f"Model().eval()({', '.join(inputs)})"


def field_lines(
    script: Script, program: Program, names: Names, style: Style, layers: Mapping[str, LayerUse]
) -> list[str]:
    """Return the lines that give the model its constants and its layers."""
    read = {*program.outputs}
    for name, node in program.nodes.items():
        read.update(layers[name].inputs if name in layers else node.args)
    lines, updated = [], updated_buffers(program)
    for name, x in program.constants.items():
        if layers and name not in read:
            continue
        tensor = tensor_source(script, name, x)
        if style.has_parameters and x.dtype == "float32" and name not in updated:
            lines.append(f"self.{names[name]} = torch.nn.Parameter({tensor}, requires_grad=False)")
        else:
            option = ", persistent=False" * style.has_parameters
            lines.append(f'self.register_buffer("{names[name]}", {tensor}{option})')
    for name, use in layers.items():
        frozen = ".requires_grad_(False)" * bool(use.state)
        lines.append(f"self.{names[name]} = {use.constructor}{frozen}")
        for field, constant in use.state.items():
            tensor = tensor_source(script, constant, program.constants[constant])
            lines.append(f"self.{names[name]}.{field} = {tensor}")
    return lines


def forward_lines(
    program: Program, names: Names, style: Style, layers: Mapping[str, LayerUse]
) -> list[str]:
    """Return the body of the model's `forward`."""
    frontend, updated = program.frontend, updated_buffers(program)
    sources = {**names, **{name: f"self.{names[name]}" for name in program.constants}}
    lines = []
    for name, node in program.nodes.items():
        op, variable = frontend.operators[node.op], names[name]
        if use := layers.get(name):
            item = "" if node.item is None else f"[{node.item}]"
            inputs = ", ".join(sources[arg] for arg in use.inputs)
            lines.append(f"{variable} = self.{variable}({inputs}){item}")
        elif isinstance(op, Update) and op.spell:
            target, *operands = (sources[arg] for arg in node.args)
            lines.append(f"{variable} = {target}" + ".clone()" * (node.args[0] not in updated))
            lines.append(op.spell([variable, *operands], node.attrs))
        else:
            call = call_source(op, frontend.short_name(node.op), node, sources)
            lines.append(f"{variable} = {by_position(call) if style.is_positional else call}")
    outputs = ", ".join(sources[name] for name in program.outputs)
    if lines and lines[-1].startswith(f"{outputs} = "):
        outputs = lines.pop().removeprefix(f"{outputs} = ")
    return [*lines, f"return {outputs}"]


def updated_buffers(program: Program) -> set[str]:
    """Return the constants that the model itself updates: those that only their update reads."""
    nodes, table = program.nodes.values(), program.frontend.operators
    reads = Counter([*program.outputs, *(arg for node in nodes for arg in node.args)])
    targets = (node.args[0] for node in nodes if isinstance(table[node.op], Update))
    return {name for name in targets if name in program.constants and reads[name] == 1}


def tensor_source(script: Script, name: str, x: Array) -> str:
    """Return Python for a PyTorch tensor. A bulky one goes into the script's data."""
    dtype = f"torch.{x.dtype}"
    if not script.is_inline(x):
        return f"torch.tensor({script.array(name, x)})"
    if not x.size:
        return f"torch.zeros({literal(x.shape)}, dtype={dtype})"
    option = "" if x.dtype.name in INFERRED_DTYPES else f", dtype={dtype}"
    return range_source(x, "torch", dtype) or f"torch.tensor({literal(written(x))}{option})"
