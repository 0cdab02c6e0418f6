"""Writes one node as Relax, by its record's rule."""

import inspect
from collections.abc import Sequence
from functools import cache

from relayfuzz.operators.construct import Construct
from relayfuzz.operators.record import Operator
from relayfuzz.operators.relax import Operand
from relayfuzz.operators.spelling import Rule
from relayfuzz.program.backend import Inexpressible
from relayfuzz.program.graph import Node
from relayfuzz.program.types import Extent, TensorType
from relayfuzz.reference.types import shape_at
from relayfuzz.reference.validate import typed_attrs

OTHER_SIZES = (1, 97)
"""The sizes of named extents at which a rule is tried again, to see if its source changes."""


def spell_node(
    op: Operator, node: Node, names: Sequence[str], args: Sequence[TensorType], result: TensorType
) -> str:
    """Return Python for a node whose arguments have these names. Raises `Inexpressible`."""
    if not (rule := op.relax):
        raise Inexpressible(f"Relax has no counterpart of {op.name}")
    given, named = typed_attrs(op, node.attrs), keywords_of(rule)
    defaults = {name: keyword.default for name, keyword in op.keywords.items()}
    dims = [dim for kind in (*args, result) for dim in kind.dims]
    extents = {name for dim in dims if isinstance(dim, Extent) for name, _ in dim.factors}

    def spell(size: int | None = None) -> str:
        *operands, output = (
            Operand(
                name,
                kind.dtype,
                shape_at(kind, dict.fromkeys(extents, size)) if size else kind.shape,
            )
            for name, kind in zip((*names, ""), (*args, result), strict=True)
        )
        known = defaults | given | {"result": output}
        return rule(*operands, **{name: known[name] for name in named}).source

    try:
        for name in given:
            if name not in named and given[name] != defaults.get(name):
                raise Inexpressible(name)
        source = spell()
        # A rule may write an extent into the script, which is right only for a static one.
        needs_sizes = extents and any(spell(size) != source for size in OTHER_SIZES)
    except Inexpressible as lack:
        raise Inexpressible(f"Relax has no {op.name} with {lack}") from None
    if None in dims or needs_sizes:
        raise Inexpressible(f"relayfuzz cannot write `{op.name}` in Relax for this dynamic shape")
    return source if node.item is None else f"{source}[{node.item}]"


def require_construct(op: Construct, node: Node) -> None:
    """Raise `Inexpressible` if Relax lacks this construct, or this form of it."""
    if not op.in_relax:
        raise Inexpressible(f"Relax has no counterpart of {op.name}")
    if not op.in_relax(node.attrs):
        raise Inexpressible(f"Relax has no {op.name} in this form")


@cache
def keywords_of(rule: Rule) -> list[str]:
    """Return the names of the attributes that a rule takes, and `result` if it takes that."""
    parameters = inspect.signature(rule).parameters.values()
    return [*(p.name for p in parameters if p.kind is p.KEYWORD_ONLY), *getattr(rule, "passed", ())]
