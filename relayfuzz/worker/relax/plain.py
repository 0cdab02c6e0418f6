"""Relax's types, extents and attributes as plain Python values, in any release."""

from __future__ import annotations

import inspect
import operator
from collections.abc import Mapping, Sequence
from functools import reduce
from typing import Any, Callable

from tvm import relax

ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "Add": operator.add,
    "Sub": operator.sub,
    "Mul": operator.mul,
    "FloorDiv": operator.floordiv,
    "FloorMod": operator.mod,
    "Min": min,
    "Max": max,
}


class Unreadable(Exception):
    """A part of a module that has no plain form. The message names it."""


class Symbolic(int):
    """The present size of an extent that the compiler is not told."""


Sizes = Mapping[int, int]
"""The size of each symbolic variable, by its hash. To compare two variables builds a formula."""


def kind_of(node: Any) -> str:
    """Return the name of a node's class. A type has the name that it has had since 0.26."""
    return type(node).__name__.replace("StructInfo", "Type").replace("SizeVar", "Var")


def type_of(expr: Any) -> Any:
    return expr.struct_info if hasattr(expr, "struct_info") else expr.ty


def dtype_of(kind: Any) -> str | None:
    """Return the dtype of a tensor's type, or None if it is unknown."""
    name = str(getattr(kind.dtype, "dtype", kind.dtype))
    return None if name in ("", "void", "None") else name


def dims_of(kind: Any) -> list[Any] | None:
    """Return the extents of a tensor's or a shape's type, or None if they are unknown."""
    values = getattr(getattr(kind, "shape", kind), "values", None)
    return None if values is None else list(values)


def evaluate(expr: Any, sizes: Sizes) -> int:
    """Return the value of an integer formula. Raises `Unreadable`."""
    kind = kind_of(expr)
    if kind == "IntImm":
        return int(expr.value)
    if kind == "Cast":
        return evaluate(expr.value, sizes)
    if kind == "Var" and hash(expr) in sizes:
        return sizes[hash(expr)]
    if kind not in ARITHMETIC:
        raise Unreadable("an extent that does not follow from the shapes of the inputs")
    a, b = evaluate(expr.a, sizes), evaluate(expr.b, sizes)
    is_symbolic = isinstance(a, Symbolic) or isinstance(b, Symbolic)
    return (Symbolic if is_symbolic else int)(ARITHMETIC[kind](a, b))


def variables_in(expr: Any) -> dict[int, Any]:
    """Return the variables of an integer formula, by their hashes."""
    if kind_of(expr) in ARITHMETIC:
        return {**variables_in(expr.a), **variables_in(expr.b)}
    return {hash(expr): expr} if kind_of(expr) == "Var" else {}


def attributes_of(attrs: Any) -> dict[str, Any]:
    """Return the attributes of a call. One that has no plain value is given as text."""
    fields = type(attrs).__tvm_ffi_type_info__.fields if attrs is not None else []
    return {field.name: plain(getattr(attrs, field.name)) for field in fields}


def plain(value: Any) -> Any:
    if value is None or isinstance(value, (bool, int, float)):
        return value
    if isinstance(value, str):
        return None if str(value) in ("", "void") else str(value)
    if isinstance(value, Sequence):
        return tuple(map(plain, value))
    return plain(value.value if kind_of(value).endswith("Imm") else str(value))


def parameters_of(op: str) -> dict[str, Any]:
    """Return the default of each parameter of an operator's Python constructor, in order."""
    try:
        constructor = reduce(getattr, op.split(".")[1:], relax.op)
    except AttributeError:
        raise Unreadable(op) from None
    parameters = inspect.signature(constructor).parameters
    return {name: plain(parameter.default) for name, parameter in parameters.items()}
