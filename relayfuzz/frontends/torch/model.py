"""Writes a program as a torch.nn.Module, and the lines that convert it for each backend."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from relayfuzz.operators.relay import BIND_PARAMS
from relayfuzz.operators.spelling import literal
from relayfuzz.program.graph import Program
from relayfuzz.program.tensors import Array, written
from relayfuzz.render.script import Script, call_source, range_source

Names = Mapping[str, str]

INFERRED_DTYPES = ("bool", "int64", "float32")
"""The dtypes that `torch.tensor` gives to Python's own values."""


def write_model(script: Script, program: Program, names: Names) -> None:
    """Add lines that define `Model`, and a variable for each input."""
    frontend = program.frontend
    sources = {**names, **{name: f"self.{names[name]}" for name in program.constants}}
    calls = {
        name: call_source(frontend.operators[node.op], frontend.short_name(node.op), node, sources)
        for name, node in program.nodes.items()
    }
    outputs = ", ".join(sources[name] for name in program.outputs)
    if list(program.outputs) == list(calls)[-1:]:
        outputs = calls.pop(program.outputs[0])
    body = [*(f"{names[name]} = {call}" for name, call in calls.items()), f"return {outputs}"]
    script.imports += ["import numpy as np", "import torch", "import torch.nn.functional as F"]
    script.lines += ["", "class Model(torch.nn.Module):"]
    if program.constants:
        script.lines += ["    def __init__(self):", "        super().__init__()"]
        for name, x in program.constants.items():
            tensor = tensor_source(script, name, x)
            script.lines.append(f'        self.register_buffer("{names[name]}", {tensor})')
        script.lines.append("")
    inputs = [names[name] for name in program.inputs]
    script.lines += [
        f"    def forward({', '.join(['self', *inputs])}):",
        *(f"        {line}" for line in body),
        "",
        *(
            f"{names[name]} = {tensor_source(script, name, x)}"
            for name, x in program.inputs.items()
        ),
    ]
    script.reference = f"Model().eval()({', '.join(inputs)})"


def tensor_source(script: Script, name: str, x: Array) -> str:
    """Return Python for a PyTorch tensor. A bulky one goes into the script's data."""
    dtype = f"torch.{x.dtype}"
    if not script.is_inline(x):
        return f"torch.tensor({script.array(name, x)})"
    if not x.size:
        return f"torch.zeros({literal(x.shape)}, dtype={dtype})"
    option = "" if x.dtype.name in INFERRED_DTYPES else f", dtype={dtype}"
    return range_source(x, "torch", dtype) or f"torch.tensor({literal(written(x))}{option})"


def examples_source(program: Program, names: Names) -> str:
    """Return the source of the tuple of the model's inputs."""
    inputs = [names[name] for name in program.inputs]
    return f"({', '.join(inputs)}{',' * (len(inputs) == 1)})"


def write_trace(script: Script, program: Program, names: Names) -> None:
    """Add the lines that trace the model and convert it to Relay."""
    inputs = {names[name]: x for name, x in program.inputs.items()}
    types = ", ".join(f'("{name}", ({x.shape}, "{x.dtype}"))' for name, x in inputs.items())
    examples, params = examples_source(program, names), "params" if program.constants else "_"
    script.imports += ["import tvm", "from tvm import relay"]
    script.lines += [
        f"traced = torch.jit.trace(Model().eval(), {examples}, check_trace=False)",
        f"mod, {params} = relay.frontend.from_pytorch(traced, [{types}])",
    ]
    if program.constants:
        script.lines.append(BIND_PARAMS)
    # The converter drops an input whose values it does not need, so they go by keyword.
    script.arguments = ", ".join(f"{name}={name}.numpy()" for name in inputs)


def write_export(script: Script, program: Program, names: Names) -> None:
    """Add the lines that export the model and convert it to Relax.

    The worker decomposes the program itself, to check that TVM is given what the model computes.
    repro.py leaves that step to the converter.
    """
    converter = "from tvm.relax.frontend.torch import from_exported_program"
    script.imports += ["import tvm", "from tvm import relax", converter]
    examples = examples_source(program, names)
    convert = "mod = from_exported_program(program, unwrap_unit_return_tuple=True{})"
    decomposed = f"program.module()(*{examples})"
    posted = {
        "program = program.run_decompositions()": None,
        f"torch.testing.assert_close({decomposed}, {script.reference}, equal_nan=True)": None,
        convert.format(", run_ep_decomposition=False"): convert.format(""),
    }
    script.lines += [f"program = torch.export.export(Model().eval(), {examples})", *posted]
    script.posted |= posted
    tensors = (f"tvm.runtime.tensor({names[name]}.numpy())" for name in program.inputs)
    script.arguments = ", ".join(tensors)


@dataclass(frozen=True)
class Conversion:
    """The name of a backend's PyTorch converter, and how a script calls it."""

    converter: str
    write: Callable[[Script, Program, Names], None]
    """A function that adds the lines that convert the model to `mod`."""


CONVERSIONS = {
    "Relay": Conversion("from_pytorch", write_trace),
    "Relax": Conversion("from_exported_program", write_export),
}
"""The conversion for each backend, by the backend's name."""
