"""Programs that are written in PyTorch, and reach TVM through a converter.

Importing this package does not import torch, so a command that needs none of it does not wait.
"""

from collections.abc import Collection, Iterator, Mapping
from random import Random
from types import MappingProxyType

from relayfuzz.frontends.torch import conventions, drawing, importer, model
from relayfuzz.frontends.torch.conversions import CONVERSIONS, conversion_of
from relayfuzz.generate.builder import ProgramBuilder
from relayfuzz.generate.config import GeneratorConfig
from relayfuzz.judge.verdict import Failure
from relayfuzz.operators.dynamic import DYNAMIC, DYNAMIC_IN_TITLES
from relayfuzz.operators.opaque import opaque_record
from relayfuzz.operators.record import Operator
from relayfuzz.program.backend import Backend
from relayfuzz.program.case import Case, Run
from relayfuzz.program.frontend import Frontend
from relayfuzz.program.graph import Node, Program
from relayfuzz.program.tensors import NUMPY_DTYPES, Array
from relayfuzz.render.script import Script
from relayfuzz.worker.check.messages import Layer


class Torch(Frontend):
    name = "PyTorch"
    reference = "what eager PyTorch gives"
    label = "frontend:pytorch"
    prefix = "torch."
    libraries = ("torch",)
    conversions = MappingProxyType(
        {backend: tuple(filter(None, ways)) for backend, ways in CONVERSIONS.items()}
    )
    doubling = "torch.add"
    flipping = "torch.flip", {"dims": (0,)}
    dtypes = NUMPY_DTYPES
    plainest_dtypes = ("float32", "int64", "int32", "float64", "int8", "uint8")
    """int64 precedes int32: PyTorch documents indices as int64, though it often takes int32."""
    axis_attributes = ("axis", "dim", "dims", "keepdim", "dim0", "dim1", "start_dim")
    mixes_dtypes = True

    def write_module(self, script: Script, case: Case, names: Mapping[str, str]) -> None:
        conversion = conversion_of(case.run)
        model.write_model(script, case.program, names, conversion.style)
        conversion.write(script, case, names)

    def converter(self, run: Run) -> str | None:
        return conversion_of(run).converter

    def operators_on(self, backend: Backend) -> list[Operator]:
        return [op for op in self.operators.values() if op.in_relay or backend.is_current]

    def start_program(self, rng: Random, config: GeneratorConfig) -> ProgramBuilder | None:
        return drawing.start_program(rng, config) if config.backend.is_current else None

    def conversions_for(self, ops: Collection[str], backend: Backend) -> list[str]:
        return drawing.useful_conversions(ops) if backend.is_current else [""]

    def draw_conversion(self, rng: Random, program: Program, backend: Backend) -> str:
        return drawing.draw_conversion(rng, program.ops) if backend.is_current else ""

    def convention(self, failure: Failure) -> str | None:
        program = failure.case.program
        return conventions.promotion_in(program) or conventions.other_convention(failure)

    def short_name(self, op: str) -> str:
        if op == DYNAMIC:
            return DYNAMIC_IN_TITLES
        return op.replace("torch.nn.functional.", "F.")

    def spellings(self, layer: Layer, values: Mapping[str, Array]) -> Iterator[Node]:
        return importer.spellings(layer, values)

    def transcriptions(self, layer: Layer, values: Mapping[str, Array]) -> list[Node]:
        return importer.transcriptions(layer, values, self.operators)

    def unlisted(self, name: str) -> Operator | None:
        from relayfuzz.frontends.torch.aten import aten_record

        return aten_record(name) or opaque_record(name)


FRONTEND = Torch()
