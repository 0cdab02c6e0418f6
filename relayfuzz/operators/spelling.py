"""Python source for literals and calls. All data reaches a script through `literal`."""

import json
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from relayfuzz.program.graph import Attrs

Spelling = Callable[[Sequence[str], Attrs], str]
"""A function that returns Python source, given argument names and attributes."""


@dataclass(frozen=True)
class Code:
    """Python source that `literal` passes through. Only relayfuzz makes it, never a case file."""

    source: str


Rule = Callable[..., Code]
"""A function that returns Python source, given typed operands and keyword attributes."""


def literal(value: object) -> str:
    """Return Python source for a plain value. A tuple is written as a list."""
    match value:
        case Code(source):
            return source
        case None | bool() | int():
            return repr(value)
        case float():
            return repr(float(value)) if math.isfinite(value) else f'float("{value}")'
        case str():
            return json.dumps(value)
        case list() | tuple():
            return f"[{', '.join(map(literal, value))}]"
    raise TypeError(f"{type(value).__name__} is not a literal")


def spell_call(function: str, args: Sequence[str], attrs: Attrs) -> str:
    """Return the source of a call, given the arguments as source and the attributes as values."""
    keywords = [f"{name}={literal(value)}" for name, value in attrs.items()]
    return f"{function}({', '.join([*args, *keywords])})"


def spell_constant(value: object, dtype: str) -> Code:
    """Return the source of a Relay constant."""
    return Code(f'relay.const({literal(value)}, "{dtype}")')


def calling(function: str, *keywords: str, suffix: str = "") -> Spelling:
    """Return a `Spelling` that calls the function, passing its last arguments by these keywords."""

    def spell(args: Sequence[str], attrs: Attrs) -> str:
        first = len(args) - len(keywords)
        named = dict(zip(keywords, map(Code, args[first:]), strict=True))
        return spell_call(function, args[:first], {**named, **attrs}) + suffix

    return spell
