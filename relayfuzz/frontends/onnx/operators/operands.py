"""What the draws of ONNX's operators share: the program's opset, and the dtypes that it allows."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from relayfuzz.frontends.onnx.drawing import OnnxBuilder
from relayfuzz.frontends.onnx.record import OMITTED
from relayfuzz.frontends.onnx.schemas import dtypes_of, schema_of
from relayfuzz.operators.draft import RANKS, Bounds, Call, Draft, Tensor, axis_of, call, maybe
from relayfuzz.operators.record import Rules
from relayfuzz.program.tensors import Dtypes

POSITIVE = (0.125, 16.0)

FROM_THE_FRONT: Rules = {
    "before opset 11, no axis is negative": lambda *inputs, opset, axis=0, axes=0, **_: (
        opset >= 11 or min(axis, np.min(axes)) >= 0
    )
}


def opset_of(d: Draft) -> int:
    assert isinstance(d, OnnxBuilder)
    return d.opset


def allowed(d: Draft, op: str, position: int = 0) -> Dtypes:
    """Return the dtypes that an input of the operator may have in the program's opset."""
    return dtypes_of(schema_of(op, opset_of(d)), position)


def among(dtypes: Dtypes, wanted: Dtypes) -> Dtypes:
    return tuple(dtype for dtype in dtypes if dtype in wanted)


def axis_for(d: Draft, rank: int) -> int:
    """Return a random axis, counted from either end if the program's opset allows that."""
    return axis_of(d, rank) if opset_of(d) >= 11 else d.rng.randrange(rank)


def operand(
    d: Draft, op: str, ranks: Sequence[int] = RANKS, within: Bounds | None = None
) -> Tensor:
    """Return a value that the operator takes as its first input."""
    return d.tensor(allowed(d, op), ranks, within)


def has_attribute(d: Draft, op: str, name: str) -> bool:
    """Return whether the operator has this attribute in the program's opset."""
    return name in schema_of(op, opset_of(d)).attributes


def option(d: Draft, op: str, name: str, *values: Any, chance: float = 0.5) -> Any:
    """Now and then return one of these values, if the opset has the attribute, and else None."""
    return maybe(d, d.rng.choice(values), chance) if has_attribute(d, op, name) else None


def call_with(*inputs: Tensor | None, **attrs: Any) -> Call:
    """Return a `Call` as `call` does, where None stands for an optional input that is omitted."""
    last = max((i for i, x in enumerate(inputs) if x), default=-1)
    gaps = tuple(i for i, x in enumerate(inputs[:last]) if not x)
    return call(*filter(None, inputs), **{OMITTED: gaps or None}, **attrs)
