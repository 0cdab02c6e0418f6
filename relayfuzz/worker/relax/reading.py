"""Reads a Relax function back as a list of layers."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from tvm import relax

from relayfuzz.worker.check.messages import Layer
from relayfuzz.worker.protocol import ReadBack


def read_back(function: Any, inputs: list[str]) -> ReadBack:
    """Return a function that only calls operators on tensors. It raises on any other."""
    names: dict[Any, tuple[str, ...]] = {
        param: (name,) for param, name in zip(function.params, inputs)
    }
    layers: list[Layer] = []
    constants: dict[str, Any] = {}

    def names_of(expr: Any) -> tuple[str, ...]:
        if isinstance(expr, relax.Constant):
            constants[name := f"constant {len(constants)}"] = expr.data.numpy()
            return (name,)
        if isinstance(expr, relax.Tuple):
            return tuple(name for field in expr.fields for name in names_of(field))
        if isinstance(expr, relax.Call):
            args = tuple(name for arg in expr.args for name in names_of(arg))
            results = (f"layer {len(layers)}",)
            layers.append(Layer("", str(expr.op.name), args, results, attributes_of(expr.attrs)))
            return results
        return names[expr]

    for binding in (binding for block in function.body.blocks for binding in block.bindings):
        names[binding.var] = names_of(binding.value)
    return ReadBack(layers, constants, names_of(function.body.body))


def attributes_of(attrs: Any) -> dict[str, Any]:
    """Return an operator's attributes as plain Python values."""
    fields = type(attrs).__tvm_ffi_type_info__.fields if attrs is not None else []
    return {field.name: plain(getattr(attrs, field.name)) for field in fields}


def plain(value: Any) -> Any:
    if isinstance(value, str):
        return str(value)
    if isinstance(value, Sequence):
        return tuple(map(plain, value))
    return getattr(value, "value", value)
