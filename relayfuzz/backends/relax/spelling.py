"""Writes one node as Relax, by its record's rule."""

import inspect
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from relayfuzz.operators.record import Operator
from relayfuzz.operators.relax import Operand
from relayfuzz.operators.spelling import Code, Rule
from relayfuzz.program.backend import Inexpressible
from relayfuzz.program.graph import Node
from relayfuzz.program.types import Dim, Extent, TensorType
from relayfuzz.reference.validate import typed_attrs

OTHER_SIZES = (1, 97)
"""The sizes of symbolic extents at which a rule is tried again, to see if its source changes."""


@dataclass(frozen=True)
class Scope:
    """The Python variables of the Relax function that is being written."""

    builder: str = "bb"
    prefix: str = "main__"
    """The start of the variable for each of its named extents."""

    def dims(self, dims: Sequence[Dim]) -> tuple[int | Code | None, ...]:
        """Return the extents, with each named one as source."""
        return tuple(Code(d.source(self.prefix)) if isinstance(d, Extent) else d for d in dims)


def spell_node(
    op: Operator,
    node: Node,
    names: Sequence[str],
    args: Sequence[TensorType],
    result: TensorType,
    scope: Scope,
) -> str:
    """Return Python for all results of a node whose arguments have these names.

    Raises `Inexpressible`.
    """
    if not (rule := op.relax):
        raise Inexpressible(f"Relax has no counterpart of {op.name}")
    given, named = typed_attrs(op, node.attrs), keywords_of(rule)
    defaults = {name: keyword.default for name, keyword in op.keywords.items()}
    rest = {name: value for name, value in given.items() if name not in named}

    def spell(size: int | None = None) -> str:
        *operands, output = (
            Operand(name, kind.dtype, trial_shape(kind, size), scope.dims(kind.dims))
            for name, kind in zip((*names, ""), (*args, result), strict=True)
        )
        known = defaults | given | {"result": output, "builder": scope.builder}
        attrs = {name: known[name] for name in named}
        return rule(*operands, **attrs, **(rest if takes_the_rest(rule) else {})).source

    try:
        for name in () if takes_the_rest(rule) else rest:
            if rest[name] != defaults.get(name):
                raise Inexpressible(name)
        source = spell()
        # A rule may write an extent into the script, which is right only for a static one.
        is_static = all(kind.is_static for kind in (*args, result))
        needs_sizes = not is_static and any(spell(size) != source for size in OTHER_SIZES)
    except Inexpressible as lack:
        raise Inexpressible(f"Relax has no {op.name} with {lack}") from None
    if needs_sizes:
        raise Inexpressible(f"relayfuzz cannot write `{op.name}` in Relax for this dynamic shape")
    return source


def trial_shape(kind: TensorType, size: int | None) -> tuple[int, ...]:
    """Return the concrete shape, or else the shape where every name and unknown has this size."""

    def extent(dim: Dim, size: int) -> int:
        if isinstance(dim, Extent):
            return dim.at({name: size for name, _ in dim.factors})
        return size if dim is None else dim

    return kind.shape if size is None else tuple(extent(dim, size) for dim in kind.dims)


@cache
def keywords_of(rule: Rule) -> list[str]:
    """Return the attributes that a rule names, with `result` and `builder` if it takes those."""
    parameters = inspect.signature(rule).parameters.values()
    return [*(p.name for p in parameters if p.kind is p.KEYWORD_ONLY), *getattr(rule, "passed", ())]


@cache
def takes_the_rest(rule: Rule) -> bool:
    """Return whether a rule takes, as `**attrs`, whichever other attributes a case gives."""
    parameters = inspect.signature(rule).parameters.values()
    return any(p.kind is p.VAR_KEYWORD for p in parameters) and not hasattr(rule, "passed")
