"""Declares the parameters of a Relax function, and the symbolic extents that they define."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from relayfuzz.backends.relax.spelling import Scope
from relayfuzz.operators.relax import tensor_type
from relayfuzz.program.types import Extent, TensorType

Params = Mapping[str, TensorType]
"""The type of each parameter, by its Python variable."""


def named(name: str) -> Extent:
    return Extent(((name, 1),))


def names_in(types: Iterable[TensorType]) -> list[str]:
    """Return the names that the extents of these types have."""
    dims = (dim for kind in types for dim in kind.dims if isinstance(dim, Extent))
    return sorted({name for dim in dims for name, _ in dim.factors})


def undefined_names(params: Params) -> list[str]:
    """Return the names that are no axis's whole extent. Relax cannot learn n from 2*n."""
    dims = {dim for kind in params.values() for dim in kind.dims}
    return [name for name in names_in(params.values()) if named(name) not in dims]


def with_names(variable: str, kind: TensorType) -> TensorType:
    """Return the type with a name of its own for each unknown extent."""
    dims = (named(f"{variable}_{axis}") if d is None else d for axis, d in enumerate(kind.dims))
    return replace(kind, dims=tuple(dims))


def generic(variable: str, kind: TensorType) -> TensorType:
    """Return the type with a name of its own for every extent."""
    return with_names(variable, replace(kind, dims=(None,) * kind.ndim))


def type_source(kind: TensorType, scope: Scope) -> str:
    """Return the source of a type that has no unknown extent."""
    return tensor_type(scope.dims(kind.dims), kind.dtype).source


def declare_extents(names: Iterable[str], scope: Scope) -> list[str]:
    return [f'{scope.prefix}{name} = tvm.tirx.Var("{name}", "int64")' for name in names]


def declare_params(params: Params, scope: Scope) -> list[str]:
    return [f'{p} = relax.Var("{p}", {type_source(kind, scope)})' for p, kind in params.items()]
