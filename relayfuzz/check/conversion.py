"""The lines that turn a model's file into `mod`. The worker runs them, and repro.py holds them."""

from dataclasses import dataclass

from relayfuzz.operators.relay import BIND_PARAMS, INPUT_TYPES
from relayfuzz.render.script import Script
from relayfuzz.report.issue import Origin
from relayfuzz.worker.check.messages import Format, Model


@dataclass(frozen=True)
class Conversion:
    """How models of one format are converted to Relay, and how a finding describes them."""

    source: str
    """The format's name in a finding's `source`."""
    file: str
    """The model's name in a finding's folder."""
    converter: str | None
    """The function of `relay.frontend` that converts it. None for Relay itself."""
    reference: str
    """The words with which a report says where the expected values came from."""
    label: str
    """The label for an issue in TVM's tracker."""
    libraries: list[str]
    lines: list[str]
    """Python that defines `mod` from `path` and `types` (each input's name, shape and dtype)."""

    @property
    def origin(self) -> Origin:
        return Origin(self.reference, self.label, lambda backend: self.converter)

    @property
    def imports(self) -> list[str]:
        libraries = [f"import {name}" for name in ["numpy as np", *self.libraries, "tvm"]]
        return ["from pathlib import Path", *libraries, "from tvm import relay"]


CONVERSIONS: dict[Format, Conversion] = {
    "torchscript": Conversion(
        source="torch",
        file="model.pt",
        converter="from_pytorch",
        reference="what eager PyTorch gives",
        label="frontend:pytorch",
        libraries=["torch"],
        lines=[
            'traced = torch.jit.load(path, map_location="cpu")',
            "mod, params = relay.frontend.from_pytorch(traced, types)",
            BIND_PARAMS,
        ],
    ),
    "onnx": Conversion(
        source="onnx",
        file="model.onnx",
        converter="from_onnx",
        reference="what onnxruntime gives",
        label="frontend:onnx",
        libraries=["onnx"],
        lines=[
            "shapes = {name: shape for name, (shape, _) in types}",
            'mod, params = relay.frontend.from_onnx(onnx.load(path, format="protobuf"), shapes)',
            BIND_PARAMS,
        ],
    ),
    "relay": Conversion(
        source="relay",
        file="module.json",
        converter=None,
        reference="what the operators are documented to compute or, where relayfuzz has no "
        "reference for one, what they give when compiled apart",
        label="",
        libraries=[],
        lines=["mod = tvm.ir.load_json(Path(path).read_text())"],
    ),
}


def worker_script(model: Model) -> str:
    """Return a script that converts the model's file where it is. The job supplies the inputs."""
    conversion = CONVERSIONS[model.format]
    types = [(name, (x.shape, x.dtype.name)) for name, x in model.inputs.items()]
    given = f"path, types = {model.path!r}, {types!r}"
    return "\n".join([*conversion.imports, given, *conversion.lines])


def attached_script(model: Model, *, holds_values: bool = True) -> Script:
    """Return a script that defines the inputs, and converts a copy of the model beside it."""
    conversion = CONVERSIONS[model.format]
    script = Script(
        conversion.imports, has_nested_outputs=True, is_attached=True, holds_values=holds_values
    )
    arrays = [script.array(f"input{i}", x) for i, x in enumerate(model.inputs.values())]
    script.define_inputs(dict(zip(model.inputs, arrays, strict=True)))
    if conversion.converter:  # It is given the inputs' types.
        script.lines, script.input_lines = script.input_lines, []
    script.lines += [
        f'path = str(Path(__file__).with_name("{conversion.file}"))',
        *([INPUT_TYPES] if conversion.converter else []),
        *conversion.lines,
    ]
    return script
