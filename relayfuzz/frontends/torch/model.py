"""Writes a program as a torch.nn.Module, and the lines that convert it for each backend."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from relayfuzz.operators.relay import BIND_PARAMS, INPUT_TYPES
from relayfuzz.program.graph import Program
from relayfuzz.render.script import Script, call_source


def write_model(script: Script, program: Program, names: Mapping[str, str]) -> None:
    """Add lines that define `Model`, `inputs` and the `examples` to call it on."""
    frontend = program.frontend
    sources = {**names, **{name: f"self.{names[name]}" for name in program.constants}}
    body = [
        f"{names[name]} = "
        + call_source(frontend.operators[node.op], frontend.short_name(node.op), node, sources)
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
    outputs = ", ".join(sources[name] for name in program.outputs)
    script.lines += [
        f"    def forward({', '.join(['self', *map(names.__getitem__, program.inputs)])}):",
        *(f"        {line}" for line in [*body, f"return {outputs}"]),
        "",
        "",
    ]
    script.add_inputs(program, names)
    script.lines.append("examples = [torch.tensor(x) for x in inputs.values()]")


def write_trace(script: Script, program: Program) -> None:
    """Add the lines that trace the model and convert it to Relay."""
    script.imports += ["import tvm", "from tvm import relay"]
    script.lines += [
        "traced = torch.jit.trace(Model().eval(), examples, check_trace=False)",
        INPUT_TYPES,
        "mod, params = relay.frontend.from_pytorch(traced, types)",
    ]
    if program.constants:
        script.lines.append(BIND_PARAMS)


def write_export(script: Script, program: Program) -> None:
    """Add the lines that export the model and convert it to Relax."""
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


@dataclass(frozen=True)
class Conversion:
    """The name of a backend's PyTorch converter, and how a script calls it."""

    converter: str
    write: Callable[[Script, Program], None]
    """A function that adds the lines that convert the model to `mod`."""


CONVERSIONS = {
    "Relay": Conversion("from_pytorch", write_trace),
    "Relax": Conversion("from_exported_program", write_export),
}
"""The conversion for each backend, by the backend's name."""
