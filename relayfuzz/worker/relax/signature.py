"""Reads the parameters of a Relax function, and the symbolic extents that they declare."""

from __future__ import annotations

import re
from typing import Any

from relayfuzz.worker.check.messages import InputSpec
from relayfuzz.worker.relax.plain import Unreadable, dims_of, dtype_of, evaluate, variables_in
from relayfuzz.worker.relax.snapshot import kind_of


def input_names(function: Any) -> list[str]:
    """Return the names of a function's parameters, numbered if any two are the same."""
    names = [param.name or "x" for param in function.params]
    return names if len(set(names)) == len(names) else [f"{n}{i}" for i, n in enumerate(names)]


def input_specs(function: Any, size: int | None) -> list[InputSpec]:
    """Return the inputs that a function asks for, with every symbol at this size if one is given.

    Raises `Unreadable` if a parameter is no tensor.
    """

    def extent(dim: Any) -> int | None:
        if dim is None or (size is None and variables_in(dim)):
            return size
        return evaluate(dim, dict.fromkeys(variables_in(dim), size or 0))

    specs = []
    for name, kind in zip(input_names(function), (param.ty for param in function.params)):
        if kind_of(kind) != "TensorType":
            raise Unreadable(f"the parameter `{name}`, which is no tensor")
        shape = tuple(map(extent, dims_of(kind) or [None] * kind.ndim))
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
            (var,) = variables
            offset, at_one, far = (evaluate(dim, {var: n}) for n in (0, 1, 1001))
            factor = at_one - offset
            if factor > 0 and far == 1001 * factor + offset:
                term = f"{factor}*" * (factor > 1) + name_for(var, var.name or "")
                return term + f"{offset:+}" * bool(offset)
        return name_for(object())

    dims = enumerate(dims_of(kind) or [None] * ndim)
    return {axis: written(dim) for axis, dim in dims if kind_of(dim) != "IntImm"}
