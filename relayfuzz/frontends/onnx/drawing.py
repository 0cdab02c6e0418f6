"""Builders of ONNX programs, which have one opset, and some of whose settings are inputs."""

from dataclasses import replace
from random import Random
from typing import Any

from relayfuzz.frontends.onnx.lacking import LACKING
from relayfuzz.frontends.onnx.record import OMITTED, OPSET, USUAL_OPSET, OnnxOperator
from relayfuzz.generate.builder import ProgramBuilder
from relayfuzz.generate.config import GeneratorConfig
from relayfuzz.generate.dynamic_shapes import (
    DynamicShapeBuilder,
    SymbolicShapeBuilder,
    start_dynamic,
)
from relayfuzz.operators.draft import Tensor, coin_flip
from relayfuzz.operators.record import Operator
from relayfuzz.program.graph import Attrs, Node
from relayfuzz.program.tensors import Array

OPSETS = {9: 1, 10: 1, 11: 3, 12: 1, 13: 4, 14: 2, 15: 1, 16: 1, 17: 3, USUAL_OPSET: 8, 19: 2}
"""The weight of each opset that Relay's converter was written for."""
NEWER_OPSETS = {20: 3, 21: 2, 22: 2, 23: 2}
RUN_TIME_SHARE = 0.06
"""The share of settings, such as `axes`, that the model takes as inputs where its opset allows."""


class OnnxBuilder(ProgramBuilder):
    """A builder that gives every node the program's opset."""

    def __init__(self, rng: Random, config: GeneratorConfig) -> None:
        super().__init__(rng, config)
        self.opset = draw_opset(rng, config)

    def apply(self, op: str, /, *args: Tensor, item: int | None = None, **attrs: Any) -> Tensor:
        if isinstance(self.config.frontend.operators[op], OnnxOperator):
            attrs = {key: value for key, value in attrs.items() if value is not None}
            attrs |= {} if self.opset == USUAL_OPSET else {OPSET: self.opset}
            if coin_flip(self, RUN_TIME_SHARE):
                args, attrs = self.with_run_time_setting(op, args, attrs)
        return super().apply(op, *args, item=item, **attrs)

    def with_run_time_setting(
        self, op: str, args: tuple[Tensor, ...], attrs: dict[str, Any]
    ) -> tuple[tuple[Tensor, ...], dict[str, Any]]:
        """Return the call with one input that was given as an attribute, if any, as an input."""
        from relayfuzz.frontends.onnx import nodes, schemas

        if getattr(self.config.frontend.operators[op], "write", None) is not nodes.write_node:
            return args, attrs
        schema = schemas.schema_of(op, self.opset)
        if not (given := nodes.given_inputs(schema, [x.dtype for x in args], attrs)):
            return args, attrs
        position, inputs = self.rng.choice(list(given)), nodes.placed(schema, args, attrs)
        inputs[position] = self.fixed_input(given[position])
        gaps = tuple(i for i, x in enumerate(inputs) if x is None and i not in given)
        rest: Attrs = {k: v for k, v in attrs.items() if k != schema.inputs[position].name}
        return tuple(filter(None, inputs)), {**rest, **({OMITTED: gaps} if gaps else {})}

    def fixed_input(self, x: Array) -> Tensor:
        """Return a new input that has this value in every set of inputs."""
        leaf = self.add_leaf("s", x)
        self.input_bounds[leaf.name] = None
        return leaf

    def is_fixed(self, name: str) -> bool:
        return name.startswith("s")

    def reuse_weight(self, name: str) -> float:
        return 0 if self.is_fixed(name) else super().reuse_weight(name)


class UnnamedExtentBuilder(OnnxBuilder, DynamicShapeBuilder):
    """A builder of ONNX programs whose dynamic extent has no name."""


class NamedExtentBuilder(OnnxBuilder, SymbolicShapeBuilder):
    """A builder of ONNX programs whose dynamic extents have names."""

    def require_dynamic_form(self, op: Operator, node: Node, name: str) -> None:
        """Accept any node, as ONNX does."""


def draw_opset(rng: Random, config: GeneratorConfig) -> int:
    """Return an opset that the backend knows, that has the operators asked for if one does."""
    from relayfuzz.frontends.onnx.schemas import NEWEST_OPSET, opsets_with

    weights = OPSETS | (NEWER_OPSETS if config.backend.is_current else {})
    wanted = list(range(1, NEWEST_OPSET + 1))
    for op in rng.sample(config.ops, len(config.ops)):
        wanted = [opset for opset in wanted if opset in opsets_with(op)] or wanted
    opsets = [opset for opset in weights if opset in wanted] or wanted[:1]
    return rng.choices(opsets, [weights.get(opset, 1) for opset in opsets])[0]


def start_program(rng: Random, config: GeneratorConfig) -> ProgramBuilder:
    """Return a builder that leaves out what the backend's converter lacks."""
    config = replace(config, left_out=config.left_out | LACKING[config.backend.name])
    kind = UnnamedExtentBuilder if config.backend.has_unnamed_extents else NamedExtentBuilder
    return start_dynamic(kind, rng, config) or OnnxBuilder(rng, config)
