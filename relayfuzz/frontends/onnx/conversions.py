"""The lines that convert a model for each backend, as TVM's documentation has them."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from relayfuzz.frontends.onnx.model import Names, write_model
from relayfuzz.program.backend import Backend
from relayfuzz.program.case import Case, ModelFile
from relayfuzz.program.tensors import Shape
from relayfuzz.render.script import Script

CONSTANT_NODES = "constant-nodes"
"""The conversion of a model that has a `Constant` node in place of each initializer."""
UNUSUAL = (CONSTANT_NODES,)


@dataclass(frozen=True)
class Converter:
    """How a script makes `mod` from a model."""

    imports: tuple[str, ...]
    lines: tuple[str, ...]
    """The lines, with `{}` for the arguments of `from_onnx`."""
    takes_names: bool
    """Whether the module is called with arrays by name, and not with TVM's tensors in order."""
    for_inference: tuple[str, ...] = ()
    """Further lines, which would take a batch normalisation out of its training mode."""

    def lines_for(self, arguments: str, *, trains: bool) -> list[str]:
        return [
            *(line.format(arguments) for line in self.lines),
            *(() if trains else self.for_inference),
        ]


CONVERTERS = {
    "Relay": Converter(
        ("import tvm", "from tvm import relay"),
        ("mod, _ = relay.frontend.from_onnx({})",),
        takes_names=True,
    ),
    "Relax": Converter(
        ("import tvm", "from tvm import relax", "from tvm.relax.frontend.onnx import from_onnx"),
        ("mod = from_onnx({})",),
        takes_names=False,
        for_inference=("mod = relax.transform.DecomposeOpsForInference()(mod)",),
    ),
}
"""Each backend's converter, by its name."""


def sets_training(part: object) -> bool:
    """Return whether an attribute's name and value, or a body within them, ask for training."""
    return isinstance(part, tuple) and (
        part == ("training_mode", 1) or any(map(sets_training, part))
    )


def write_module(script: Script, case: Case, names: Names) -> None:
    """Add the lines that make the case's model and convert it."""
    program, converter = case.program, CONVERTERS[case.run.backend.name]
    write_model(script, program, names, has_constant_nodes=case.run.conversion == CONSTANT_NODES)
    script.imports += converter.imports
    trains = any(
        sets_training(pair) for node in program.nodes.values() for pair in node.attrs.items()
    )
    script.lines += converter.lines_for("model", trains=trains)
    if converter.takes_names:
        script.add_inputs(program, names)
        return
    arrays = ", ".join(script.array(name, x) for name, x in program.inputs.items())
    script.input_lines = [f"inputs = [{arrays}]"]
    script.arguments = "*map(tvm.runtime.tensor, inputs)"
    script.may_return_shapes = not {"Shape", "Size"}.isdisjoint(program.ops)


def file_conversion(
    backend: Backend,
    path: Path,
    inputs: tuple[str, ...],
    shapes: Mapping[str, Shape],
    *,
    trains: bool,
) -> ModelFile:
    """Return how a backend converts the model in a file, with some inputs fixed at these shapes."""
    converter, fixed = CONVERTERS[backend.name], {name: list(x) for name, x in shapes.items()}
    converting = converter.lines_for(f"model, {fixed!r}" if fixed else "model", trains=trains)
    by_position = "*map(tvm.runtime.tensor, inputs.values())"
    return ModelFile(
        path,
        "model.onnx",
        ("import onnx", *converter.imports),
        ('model = onnx.load(path, format="protobuf")', *converting),
        inputs=inputs,
        arguments="**inputs" if converter.takes_names else by_position,
    )
