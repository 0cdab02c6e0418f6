"""What a record's `relax` rule is written with.

A rule takes the arguments, and by keyword the attributes that it names, with the record's defaults.
It may also name `result`, the node's type. A node with an attribute that its rule does not name is
inexpressible, so no rule can change a meaning by overlooking one.

Give an operator a rule only if Relax has it, under whatever name. To build `log2` from `log` would
say nothing of whether a bug in `log2` lives on.
"""

import math
from dataclasses import dataclass
from typing import Any

from relayfuzz.operators.spelling import Rule, Spelt, literal, spell_call
from relayfuzz.program.tensors import Shape


class Inexpressible(Exception):
    """Relax has no operator, or no form of it, with this meaning."""


@dataclass(frozen=True)
class Operand(Spelt):
    """The name of a tensor, with its type."""

    dtype: str
    shape: Shape

    @property
    def ndim(self) -> int:
        return len(self.shape)

    @property
    def size(self) -> int:
        return math.prod(self.shape)


def op(name: str, /, *args: object, **attrs: object) -> Spelt:
    """A call of `relax.op.NAME`. An attribute that is None is left out."""
    given = {key: value for key, value in attrs.items() if value is not None}
    return Spelt(spell_call(f"relax.op.{name}", [*map(literal, args)], given))


def first(results: Spelt) -> Spelt:
    return Spelt(f"{results.source}[0]")


def unless(condition: object, lack: str) -> None:
    """The form is expressible unless this holds."""
    if condition:
        raise Inexpressible(lack)


def passing(attributes: str, rule: Rule) -> Rule:
    """Names the attributes that a rule takes as `**attrs`."""
    rule.__dict__["passed"] = attributes.split()
    return rule


def alike(name: str, attributes: str = "") -> Rule:
    """Relax's operator of this name takes the same arguments, and these attributes as they are."""

    def rule(*args: Operand, **attrs: Any) -> Spelt:
        return op(name, *args, **attrs)

    return passing(attributes, rule)
