"""Programs that are ONNX graphs, and reach TVM through `from_onnx`.

Importing this package does not import onnx, so a command that needs none of it does not wait.
"""

import os
from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path
from random import Random
from types import MappingProxyType

from relayfuzz.frontends.onnx import conversions, drawing, model, runtime
from relayfuzz.frontends.onnx.lacking import LACKING
from relayfuzz.frontends.onnx.record import OPSET, TEXT
from relayfuzz.generate.builder import ProgramBuilder
from relayfuzz.generate.config import GeneratorConfig
from relayfuzz.operators.dynamic import DYNAMIC, DYNAMIC_IN_TITLES, DYNAMIC_INPUT
from relayfuzz.operators.opaque import opaque_record
from relayfuzz.operators.record import Operator
from relayfuzz.program.backend import Backend
from relayfuzz.program.case import Case, Run
from relayfuzz.program.frontend import Frontend, Table
from relayfuzz.program.graph import Node, Program
from relayfuzz.program.saved_model import SavedModel
from relayfuzz.program.tensors import NUMPY_DTYPES, Array
from relayfuzz.render.script import Script
from relayfuzz.worker.check.messages import Layer


class Onnx(Frontend):
    name = "ONNX"
    reference = "what onnx.reference and onnxruntime both give"
    label = "frontend:onnx"
    libraries = ("onnx",)
    conversions = MappingProxyType(dict.fromkeys(conversions.CONVERTERS, conversions.UNUSUAL))
    doubling = "Add"
    flipping = "Transpose", {}
    dtypes = NUMPY_DTYPES
    plainest_dtypes = ("float32", "int64", "int32", "float64", "int8", "uint8")
    axis_attributes = ("axis", "axes", "keepdims", "perm")
    program_attributes = (OPSET,)
    keeps_shapes = True

    @cached_property
    def operators(self) -> Mapping[str, Operator]:
        from relayfuzz.frontends.onnx.records import undrawn_records

        own = [*self.collect("OPERATORS"), DYNAMIC_INPUT]
        return Table([*own, *undrawn_records({op.name for op in own})], self.unlisted)

    def require_program(self, program: Program) -> None:
        model.require_model(program)

    def write_module(self, script: Script, case: Case, names: Mapping[str, str]) -> None:
        conversions.write_module(script, case, names)

    def converter(self, run: Run) -> str | None:
        return "from_onnx"

    def operators_on(self, backend: Backend) -> list[Operator]:
        drawn = (op for op in self.operators.values() if op.frequency or op.name == DYNAMIC)
        return [op for op in drawn if op.name not in LACKING[backend.name]]

    def start_program(self, rng: Random, config: GeneratorConfig) -> ProgramBuilder | None:
        return drawing.start_program(rng, config)

    def draw_conversion(self, rng: Random, program: Program, backend: Backend) -> str:
        return conversions.CONSTANT_NODES if rng.random() < 0.15 else ""

    def reference_for(self, program: Program) -> str:
        from relayfuzz.frontends.onnx.witnesses import reference_phrase

        return reference_phrase(program) or self.reference

    def cpu_seconds(self) -> float:
        return runtime.runtime_of(os.getpid()).cpu_seconds

    def short_name(self, op: str) -> str:
        return DYNAMIC_IN_TITLES if op == DYNAMIC else op.removeprefix(TEXT)

    def spellings(self, layer: Layer, values: Mapping[str, Array]) -> Iterator[Node]:
        from relayfuzz.frontends.onnx.importer.forms import spellings

        return spellings(layer, values)

    def open_model(self, path: Path) -> SavedModel:
        from relayfuzz.frontends.onnx.importer.model import OnnxModel

        return OnnxModel(path)

    def unlisted(self, name: str) -> Operator | None:
        from relayfuzz.frontends.onnx.written import written_record

        return written_record(name) or opaque_record(name)


FRONTEND = Onnx()
