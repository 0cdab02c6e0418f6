"""The records of `If`, `Loop` and `Scan`."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from relayfuzz.frontends.onnx.operators.control.bodies import Body
from relayfuzz.frontends.onnx.operators.control.drawing import draw_if, draw_loop, draw_scan
from relayfuzz.frontends.onnx.operators.control.nesting import ControlFlow, without
from relayfuzz.frontends.onnx.operators.control.unfolding import (
    run_if,
    run_loop,
    run_scan,
    scan_settings,
)
from relayfuzz.frontends.onnx.operators.control.writing import Typed
from relayfuzz.frontends.onnx.record import OPSET, OnnxOperator
from relayfuzz.frontends.onnx.records import as_specified, written_operator
from relayfuzz.frontends.onnx.schemas import all_versions, attribute_types, opset_traits
from relayfuzz.operators.axes import checked_axis
from relayfuzz.operators.draft import Draw
from relayfuzz.operators.record import Accuracy, Reach
from relayfuzz.program.graph import Attrs
from relayfuzz.program.tensors import Array, require
from relayfuzz.program.types import TensorType


def loop_inputs(args: Sequence[Typed], attrs: Attrs) -> list[Typed]:
    """Return the number of the first round, its condition, and the state."""
    own = [(x, TensorType.of(x)) for x in (np.array(0, "int64"), np.array(True))]
    states = len(Body.of(attrs["body"]).inputs) - len(own)
    return [*own, *args[len(args) - states :]]


def scan_inputs(args: Sequence[Typed], attrs: Attrs) -> list[Typed]:
    """Return the state, and the first slice of each scanned input."""
    count = attrs.get("num_scan_inputs", 0)
    require(0 < count <= len(args), "`num_scan_inputs` must count some of its inputs")
    slices = []
    for (x, kind), (axis, _) in zip(
        args[-count:], scan_settings(attrs, "input", count), strict=True
    ):
        axis = checked_axis(axis, x.ndim)
        require(x.shape[axis], "a scanned axis must not be empty")
        first = np.asarray(np.take(x, 0, axis))
        slices.append((first, replace(kind, shape=first.shape, dims=without(kind.dims, axis))))
    return [*args[:-count], *slices]


def body_traits(value: Body | str) -> list[str]:
    statements = () if isinstance(value, str) else Body.of(value).statements
    return [f"a body has {statement.op}" for statement in statements]


def counts_with_scalars(*inputs: Array | None, body: Body | str, **_: Any) -> bool:
    """Return whether a loop's count and condition are scalars. An exported one may have vectors."""
    return isinstance(body, str) or not any(x.ndim for x in inputs[:2] if x is not None)


def record(flow: ControlFlow, draw: Draw, *, dynamic: bool, **more: Any) -> OnnxOperator:
    """Return the record. Its numerics are the most cautious, and count only for a graph's text."""
    types = attribute_types(all_versions()[flow.name]) | dict.fromkeys(flow.keys, Body | str)
    return written_operator(
        name=flow.name,
        draw=draw,
        accuracy=Accuracy.APPROXIMATE,
        reach=Reach.WHOLE,
        attributes=types,
        attribute_traits={
            OPSET: partial(opset_traits, flow.name),
            **dict.fromkeys(flow.keys, body_traits),
        },
        nesting=flow,
        write=flow.write,
        result_count=flow.result_count,
        has_items=True,
        compute=flow.compute,
        computes=lambda attrs: bool(flow.bodies(attrs)),
        dynamic=dynamic,
        executors=("debug", "vm"),
        frequency=2,
        **more,
    )


IF = ControlFlow("If", ("then_branch", "else_branch"), run_if)
LOOP = ControlFlow("Loop", ("body",), run_loop, loop_inputs, own_inputs=2, own_outputs=1)
SCAN = ControlFlow("Scan", ("body",), run_scan, scan_inputs)

OPERATORS = [
    record(IF, draw_if, dynamic=True),
    record(
        LOOP,
        draw_loop,
        dynamic=True,
        documented={"`M` and `cond` are scalars": as_specified("Loop", counts_with_scalars)},
    ),
    record(SCAN, draw_scan, dynamic=False),
]
