"""The lines that convert a model for each backend, as TVM's documentation has them."""

from collections.abc import Callable

from relayfuzz.frontends.onnx.model import Names, write_model
from relayfuzz.program.case import Case
from relayfuzz.program.graph import Program
from relayfuzz.render.script import Script

CONSTANT_NODES = "constant-nodes"
"""The conversion of a model that has a `Constant` node in place of each initializer."""
UNUSUAL = (CONSTANT_NODES,)


def convert_to_relay(script: Script, program: Program, names: Names) -> None:
    script.imports += ["import tvm", "from tvm import relay"]
    script.lines.append("mod, _ = relay.frontend.from_onnx(model)")
    script.add_inputs(program, names)


def convert_to_relax(script: Script, program: Program, names: Names) -> None:
    importing = "from tvm.relax.frontend.onnx import from_onnx"
    script.imports += ["import tvm", "from tvm import relax", importing]
    script.lines += [
        "mod = from_onnx(model)",
        "mod = relax.transform.DecomposeOpsForInference()(mod)",
    ]
    arrays = ", ".join(script.array(name, x) for name, x in program.inputs.items())
    script.input_lines = [f"inputs = [{arrays}]"]
    script.arguments = "*map(tvm.runtime.tensor, inputs)"
    script.may_return_shapes = not {"Shape", "Size"}.isdisjoint(program.ops)


CONVERTERS: dict[str, Callable[[Script, Program, Names], None]] = {
    "Relay": convert_to_relay,
    "Relax": convert_to_relax,
}
"""By a backend's name, the function that adds the lines that convert `model` to `mod`."""


def write_module(script: Script, case: Case, names: Names) -> None:
    """Add the lines that make the case's model and convert it."""
    has_constant_nodes = case.run.conversion == CONSTANT_NODES
    write_model(script, case.program, names, has_constant_nodes=has_constant_nodes)
    CONVERTERS[case.run.backend.name](script, case.program, names)
