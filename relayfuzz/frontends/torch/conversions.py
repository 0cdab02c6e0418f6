"""The ways in which a model is converted for each backend, and the lines that do it.

On Relax, the worker also checks that what TVM is given computes what the model does, so that no
fault of PyTorch's is taken for TVM's. repro.py leaves those lines out.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial

from relayfuzz.frontends.torch import extents
from relayfuzz.frontends.torch.model import Names, Style, updated_buffers
from relayfuzz.operators.relay import BIND_PARAMS
from relayfuzz.program.backend import Inexpressible
from relayfuzz.program.case import Case, Run
from relayfuzz.program.graph import Program
from relayfuzz.render.script import Script


def tuple_source(items: Iterable[str]) -> str:
    listed = list(items)
    return f"({', '.join(listed)}{',' * (len(listed) == 1)})"


def examples_source(program: Program, names: Names) -> str:
    """Return the source of the tuple of the model's inputs."""
    return tuple_source(names[name] for name in program.inputs)


def require_static(program: Program) -> None:
    if not extents.is_static(program):
        raise Inexpressible("a traced model has no dynamic shapes")


def write_trace(script: Script, case: Case, names: Names, *, is_saved: bool = False) -> None:
    """Add the lines that trace the model and convert it to Relay.

    A trace that was saved and loaded has lost its dtypes, for which the converter takes float32.
    """
    require_static(program := case.program)
    inputs = {names[name]: x for name, x in program.inputs.items()}
    types = ", ".join(f'("{name}", ({x.shape}, "{x.dtype}"))' for name, x in inputs.items())
    examples, params = examples_source(program, names), "params" if program.constants else "_"
    script.imports += [*["import io"] * is_saved, "import tvm", "from tvm import relay"]
    script.lines += [
        f"traced = torch.jit.trace(Model().eval(), {examples}, check_trace=False)",
        *["traced = torch.jit.load(io.BytesIO(traced.save_to_buffer()))"] * is_saved,
        f"mod, {params} = relay.frontend.from_pytorch(traced, [{types}])",
    ]
    if program.constants:
        script.lines.append(BIND_PARAMS)
    # The converter drops an input whose values it does not need, so they go by keyword.
    script.arguments = ", ".join(f"{name}={name}.numpy()" for name in inputs)


def write_export(script: Script, case: Case, names: Names, *, decomposes: bool) -> None:
    """Add the lines that export the model and convert it to Relax.

    The worker decomposes the program itself, to check it. repro.py leaves that to the converter.
    """
    program, examples = case.program, examples_source(case.program, names)
    begin_relax(script, program, names, "from_exported_program")
    option = ""
    if not extents.is_static(program):
        script.lines += extents.dim_lines(case)
        option = f", dynamic_shapes={extents.dynamic_shapes_source(program)}"
    script.lines.append(f"program = torch.export.export(Model().eval(), {examples}{option})")
    if decomposes:
        add_unposted(script, "program = program.run_decompositions()")
    module = "program.module()"
    if updated_buffers(program):  # A call would change the buffers that the converter reads.
        script.imports.append("import copy")
        module = f"copy.deepcopy({module})"
    for inputs in [[names[name] for name in program.inputs], *extents.resized_inputs(case, names)]:
        add_unposted(script, check_source(module, inputs))
    convert = "mod = from_exported_program(program, unwrap_unit_return_tuple=True{})"
    script.lines.append(convert.format(", run_ep_decomposition=False"))
    if decomposes:
        script.posted[script.lines[-1]] = convert.format("")


def write_symbolic_trace(script: Script, case: Case, names: Names) -> None:
    """Add the lines that trace the model with `torch.fx` and convert it to Relax."""
    require_static(program := case.program)
    begin_relax(script, program, names, "from_fx")
    trace = "torch.fx.symbolic_trace(Model().eval())"
    add_unposted(script, check_source(trace, [names[name] for name in program.inputs]))
    types = ", ".join(f'({x.shape}, "{x.dtype}")' for x in program.inputs.values())
    script.lines += [f"traced = {trace}", f"mod = from_fx(traced, [{types}])"]


def begin_relax(script: Script, program: Program, names: Names, converter: str) -> None:
    """Import a converter of Relax, and have the module called on the model's inputs."""
    importing = f"from tvm.relax.frontend.torch import {converter}"
    script.imports += ["import tvm", "from tvm import relax", importing]
    tensors = (f"tvm.runtime.tensor({names[name]}.numpy())" for name in program.inputs)
    script.arguments = ", ".join(tensors)


def check_source(module: str, inputs: list[str]) -> str:
    """Return a line that raises unless the module takes these inputs and acts as the model does."""
    actual, expected = f"{module}(*{tuple_source(inputs)})", f"Model().eval()({', '.join(inputs)})"
    return f"torch.testing.assert_close({actual}, {expected}, equal_nan=True)"


def add_unposted(script: Script, line: str) -> None:
    """Add a line that the worker runs and repro.py leaves out."""
    script.lines.append(line)
    script.posted[line] = None


@dataclass(frozen=True)
class Conversion:
    """The name of a backend's PyTorch converter, and how a script calls it."""

    converter: str
    write: Callable[[Script, Case, Names], None]
    """A function that adds the lines that convert the model to `mod`."""
    style: Style = field(default_factory=Style)


CONVERSIONS = {
    "Relay": {
        "": Conversion("from_pytorch", write_trace),
        "saved": Conversion("from_pytorch", partial(write_trace, is_saved=True)),
    },
    "Relax": {
        "": Conversion("from_exported_program", partial(write_export, decomposes=True)),
        "undecomposed": Conversion(
            "from_exported_program",
            partial(write_export, decomposes=False),
            Style(has_parameters=True),
        ),
        "fx": Conversion(
            "from_fx", write_symbolic_trace, Style(has_parameters=True, is_positional=True)
        ),
        "fx-layers": Conversion(
            "from_fx",
            write_symbolic_trace,
            Style(has_parameters=True, is_positional=True, has_layers=True),
        ),
    },
}
"""By a backend's name, the conversion for each value of `Run.conversion`."""


def conversion_of(run: Run) -> Conversion:
    return CONVERSIONS[run.backend.name][run.conversion]
