"""Programs that are written directly in TVM's own IR, under Relay's names for the operators."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from random import Random

from relayfuzz.frontends.native import drawing
from relayfuzz.generate.builder import ProgramBuilder
from relayfuzz.generate.config import GeneratorConfig
from relayfuzz.operators.dynamic import DYNAMIC, DYNAMIC_IN_TITLES
from relayfuzz.operators.opaque import opaque_record
from relayfuzz.operators.record import Operator
from relayfuzz.program.backend import Backend
from relayfuzz.program.case import Case
from relayfuzz.program.frontend import Frontend
from relayfuzz.program.graph import Node
from relayfuzz.program.tensors import NUMPY_DTYPES, Array
from relayfuzz.program.types import TensorType
from relayfuzz.render.script import Script
from relayfuzz.worker.check.messages import Layer


class Native(Frontend):
    name = "Relay"
    reference = "what the operators are documented to compute"
    doubling = "add"
    flipping = "reverse", {"axis": 0}
    dtypes = NUMPY_DTYPES
    plainest_dtypes = ("float32", "int32", "int64", "float64", "int8", "uint8")
    axis_attributes = ("axis", "axes", "keepdims")
    adapt = staticmethod(drawing.adapt)

    def write_module(self, script: Script, case: Case, names: Mapping[str, str]) -> None:
        case.run.backend.write_module(script, case, names)

    def operators_on(self, backend: Backend) -> list[Operator]:
        return list(filter(backend.takes, self.operators.values()))

    def start_program(self, rng: Random, config: GeneratorConfig) -> ProgramBuilder | None:
        return drawing.start_dynamic_program(rng, config)

    def draw_whole_program(self, rng: Random, config: GeneratorConfig) -> ProgramBuilder | None:
        return drawing.draw_undefined_program(rng, config)

    def require_form(self, builder: ProgramBuilder, node: Node, result: Array) -> None:
        args = [TensorType.of(builder.values[arg].native) for arg in node.args]
        op = self.operators[node.op]
        builder.config.backend.require_form(op, node, args, TensorType.of(result))

    def short_name(self, op: str) -> str:
        return DYNAMIC_IN_TITLES if op == DYNAMIC else op

    def unlisted(self, name: str) -> Operator | None:
        return opaque_record(name)

    def spellings(self, layer: Layer, values: Mapping[str, Array]) -> Iterator[Node]:
        """Yield the layer as a node whose attributes are those of Relay's Python constructor."""
        if not (op := self.operators.get(layer.op)):
            return
        defaults = {key: keyword.default for key, keyword in op.keywords.items()}
        # An empty attribute is as good as left out, unless to leave it out means something else.
        attrs = {k: v for k, v in layer.attrs.items() if v not in (None, "") or defaults.get(k)}
        if any(is_set(value) for key, value in attrs.items() if key not in op.attribute_types):
            return
        yield (node := Node(layer.op, layer.args, attrs))
        if op.constant_attribute and layer.args[-1].startswith("meta"):
            constant = {op.constant_attribute: values[layer.args[-1]].item()}
            yield replace(node, args=layer.args[:-1], attrs=attrs | constant)


def is_set(value: object) -> bool:
    """Return whether an attribute's value, or any item nested in it, is truthy."""
    return any(map(is_set, value)) if isinstance(value, tuple) else bool(value)


FRONTEND = Native()
