"""The building blocks of a record's `relax` rule.

A rule takes the arguments, and by keyword the attributes that it names, with the record's defaults.
It may also name `result`, the node's type, and `builder`, the BlockBuilder of its function. With
the builder it may put lines of statements before its expression. With `**attrs` it gets the other
attributes that the case gives. A node with an attribute that its rule does not take is
inexpressible, so no rule can change a meaning by overlooking one.

Give a Relay operator a rule only if Relax has it, under whatever name. To build `log2` from `log`
would say nothing of whether a bug in `log2` lives on.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from relayfuzz.operators.spelling import Code, Rule, literal, spell_call
from relayfuzz.program.backend import Inexpressible
from relayfuzz.program.tensors import Shape


@dataclass(frozen=True)
class Operand(Code):
    """The name of a tensor, with its type."""

    dtype: str
    shape: Shape
    """The concrete shape. A rule that writes one of its symbolic extents is inexpressible."""
    dims: tuple[int | Code | None, ...]
    """The shape as Relax sees it: each extent is static, an expression, or unknown."""

    @property
    def is_static(self) -> bool:
        return self.dims == self.shape

    @property
    def known_dims(self) -> tuple[int | Code | None, ...]:
        """The extents, for a rule to write. Raises `Inexpressible` if one is unknown."""
        refuse_if(None in self.dims, "an extent that relayfuzz cannot name")
        return self.dims

    @property
    def ndim(self) -> int:
        return len(self.shape)

    @property
    def size(self) -> int:
        return math.prod(self.shape)


def relax_call(name: str, /, *args: object, **attrs: object) -> Code:
    """Return the source of a call of `relax.op.NAME`, without the attributes that are None."""
    given = {key: value for key, value in attrs.items() if value is not None}
    return Code(spell_call(f"relax.op.{name}", [*map(literal, args)], given))


def tensor_type(dims: Sequence[object], dtype: str) -> Code:
    """Return the source of a tensor's type, in the one form that every release takes."""
    return Code(f"R.Tensor({literal(list(dims))}, {literal(dtype)})")


def new_names(count: int) -> list[Code]:
    """Return the sources of so many new symbolic extents."""
    return [Code(f'tvm.tirx.Var("d{axis}", "int64")') for axis in range(count)]


def prim_value(number: float, dtype: str) -> Code:
    """Return the source of a number as an operand, in the one form that every release takes."""
    return Code(f"R.prim_value(tvm.tirx.const({literal(number)}, {literal(dtype)}))")


def first_result(results: Code) -> Code:
    """Return the source of the first element of a tuple."""
    return Code(f"{results.source}[0]")


def refuse_if(condition: object, lack: str) -> None:
    """Raise `Inexpressible` if the condition holds. `lack` completes "Relax has no OP with"."""
    if condition:
        raise Inexpressible(lack)


def with_attributes(attributes: str, rule: Rule) -> Rule:
    """Return the rule, marked with the names of the attributes that it takes as `**attrs`."""
    rule.__dict__["passed"] = attributes.split()
    return rule


def counterpart(name: str, attributes: str = "") -> Rule:
    """Return a rule that calls `relax.op.NAME` with the same arguments and these attributes."""

    def rule(*args: Operand, **attrs: Any) -> Code:
        return relax_call(name, *args, **attrs)

    return with_attributes(attributes, rule)
