"""Programs that are written in PyTorch, and reach TVM through a converter.

Only the `operators` package imports torch, so a command that needs none of it does not wait for it.
"""

from collections.abc import Iterator, Mapping

from relayfuzz.frontends.torch import conventions, importer, model
from relayfuzz.judge.verdict import Failure
from relayfuzz.program.case import Case, Run
from relayfuzz.program.frontend import Frontend
from relayfuzz.program.graph import Node
from relayfuzz.program.tensors import Array
from relayfuzz.render.script import Script
from relayfuzz.worker.check.messages import Layer


class Torch(Frontend):
    name = "PyTorch"
    reference = "what eager PyTorch gives"
    label = "frontend:pytorch"
    prefix = "torch."
    libraries = ("torch",)
    doubling = "torch.add"
    flipping = "torch.flip", {"dims": (0,)}
    plainest_dtypes = ("float32", "int64", "int32", "float64", "int8", "uint8")
    """int64 precedes int32: PyTorch documents indices as int64, though it often takes int32."""
    axis_attributes = ("axis", "dim", "dims", "keepdim", "dim0", "dim1", "start_dim")
    mixes_dtypes = True
    guesses_layers = True

    def write_module(self, script: Script, case: Case, names: Mapping[str, str]) -> None:
        model.write_model(script, case.program, names)
        model.CONVERSIONS[case.run.backend.name].write(script, case.program, names)

    def converter(self, run: Run) -> str | None:
        return model.CONVERSIONS[run.backend.name].converter

    def convention(self, failure: Failure) -> str | None:
        program = failure.case.program
        return conventions.promotion_in(program) or conventions.other_convention(failure)

    def short_name(self, op: str) -> str:
        return op.replace("torch.nn.functional.", "F.")

    def spellings(self, layer: Layer, values: Mapping[str, Array]) -> Iterator[Node]:
        return importer.spellings(layer, values)


FRONTEND = Torch()
