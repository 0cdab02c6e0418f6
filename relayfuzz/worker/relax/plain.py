"""The types, extents and attributes in a copy of a Relax module, as plain Python values."""

from __future__ import annotations

import inspect
import operator
from collections.abc import Iterator, Mapping
from functools import reduce
from typing import Any, Callable

from tvm import relax

from relayfuzz.worker.relax.snapshot import Copy, kind_of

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


Sizes = Mapping[Copy, int]
"""The size of each symbolic variable."""


def dtype_of(kind: Any) -> str | None:
    """Return the dtype of a tensor's type, or None if it is unknown."""
    dtype: str | None = getattr(kind.dtype, "dtype", kind.dtype)
    return dtype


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
    if kind == "Var" and expr in sizes:
        return sizes[expr]
    if kind not in ARITHMETIC:
        raise Unreadable("an extent that does not follow from the shapes of the inputs")
    a, b = evaluate(expr.a, sizes), evaluate(expr.b, sizes)
    is_symbolic = isinstance(a, Symbolic) or isinstance(b, Symbolic)
    return (Symbolic if is_symbolic else int)(ARITHMETIC[kind](a, b))


def variables_in(expr: Any) -> set[Copy]:
    """Return the variables of an integer formula."""
    if kind_of(expr) in ARITHMETIC:
        return variables_in(expr.a) | variables_in(expr.b)
    return {expr} if kind_of(expr) == "Var" else set()


def attributes_of(call: Copy) -> dict[str, Any]:
    """Return the attributes of a call. One that has no plain value is given as its kind."""
    fields = vars(call.attrs) if call.attrs else {}
    return {name: plain(value) for name, value in fields.items() if name != "node_kind"}


def plain(value: Any) -> Any:
    if isinstance(value, (list, tuple)):
        return tuple(map(plain, value))
    if kind_of(value).endswith("Imm"):
        return value.value
    if kind_of(value) == "IndexMap":
        return tuple(index_term(term, value.initial_indices) for term in value.final_indices)
    return kind_of(value) or value


def index_term(term: Copy, indices: tuple[Copy, ...]) -> str:
    """Return one result of an index map as a case file writes it, such as `i1 // 4`."""
    if sign := {"FloorDiv": "//", "FloorMod": "%"}.get(kind_of(term)):
        return f"{index_term(term.a, indices)} {sign} {plain(term.b)}"
    return f"i{indices.index(term)}" if term in indices else kind_of(term)


def parameters_of(op: str) -> dict[str, Any]:
    """Return the default of each parameter of an operator's Python constructor, in order."""
    try:
        constructor = reduce(getattr, op.split(".")[1:], relax.op)
    except AttributeError:
        raise Unreadable(op) from None
    parameters = inspect.signature(constructor).parameters
    return {name: plain(parameter.default) for name, parameter in parameters.items()}


def operator_of(expr: Copy) -> str:
    """Return the name of the operator that an expression calls, or an empty string."""
    return expr.op.name if kind_of(expr) == "Call" and kind_of(expr.op) == "Op" else ""


def attribute_names(function: Copy) -> tuple[str, ...]:
    return getattr(getattr(function, "attrs", None), "names", ())


def variables_read(expr: Any) -> Iterator[Any]:
    """Yield the expression, or else what a call or a tuple is made of."""
    parts = {"Call": "args", "Tuple": "fields"}.get(kind_of(expr))
    yield from (
        (v for part in getattr(expr, parts) for v in variables_read(part)) if parts else [expr]
    )
