"""Reads the parameters of a Relax function, and the symbolic extents that they declare."""

from __future__ import annotations

import re
from typing import Any

from relayfuzz.worker.check.messages import InputSpec
from relayfuzz.worker.relax.plain import (
    Unreadable,
    dims_of,
    dtype_of,
    evaluate,
    kind_of,
    type_of,
    variables_in,
)


def name_of(var: Any) -> str:
    return str(var.name if hasattr(var, "name") else var.name_hint)


def input_specs(function: Any) -> list[InputSpec]:
    """Return the inputs that a function asks for. Raises `Unreadable` if one is no tensor."""
    names = [name_of(param) for param in function.params]
    if len(set(names)) < len(names):
        names = [f"{name}{index}" for index, name in enumerate(names)]
    specs = []
    for name, kind in zip(names, map(type_of, function.params)):
        if kind_of(kind) != "TensorType":
            raise Unreadable(f"the parameter `{name}`, which is no tensor")
        dims = dims_of(kind) or [None] * kind.ndim
        shape = tuple(int(dim.value) if kind_of(dim) == "IntImm" else None for dim in dims)
        specs.append(InputSpec(name, None if kind.ndim < 0 else shape, dtype_of(kind)))
    return specs


def dynamic_extents(kind: Any, ndim: int, names: dict[Any, str]) -> dict[int, str]:
    """Return each symbolic extent of a parameter's type by its axis, as a case file writes it.

    `names` has the names that have been given out. An extent that is not linear in one variable
    gets a name of its own.
    """

    def name_for(key: Any, wanted: str = "") -> str:
        is_free = re.fullmatch("[a-ce-z][a-z0-9]{0,15}", wanted) and wanted not in names.values()
        return names.setdefault(key, wanted if is_free else f"d{len(names)}")

    def written(dim: Any) -> str:
        if len(variables := variables_in(dim)) == 1:
            ((key, var),) = variables.items()
            offset, at_one, far = (evaluate(dim, {key: n}) for n in (0, 1, 1001))
            factor = at_one - offset
            if factor > 0 and far == 1001 * factor + offset:
                term = f"{factor}*" * (factor > 1) + name_for(key, name_of(var))
                return term + f"{offset:+}" * bool(offset)
        return name_for(object())

    dims = enumerate(dims_of(kind) or [None] * ndim)
    return {axis: written(dim) for axis, dim in dims if kind_of(dim) != "IntImm"}
