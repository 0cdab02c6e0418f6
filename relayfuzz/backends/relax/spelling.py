"""Writes one node as Relax, by its record's rule."""

import inspect
from collections.abc import Sequence
from functools import cache

from relayfuzz.operators import operators_of
from relayfuzz.operators.relax import Inexpressible, Operand
from relayfuzz.operators.spelling import Rule
from relayfuzz.program.graph import Node
from relayfuzz.program.tensors import Array
from relayfuzz.reference.validate import typed_attrs


def in_relax(node: Node, names: Sequence[str], args: Sequence[Array], result: Array) -> str:
    """Python source for a node whose arguments have these names. Raises `Inexpressible`."""
    op = operators_of("relay")[node.op]
    if not (rule := op.relax):
        raise Inexpressible(f"Relax has no counterpart of {node.op}")
    given, named = typed_attrs(op, node.attrs), keywords_of(rule)
    defaults = {name: keyword.default for name, keyword in op.keywords.items()}
    known = defaults | given | {"result": Operand("", result.dtype.name, result.shape)}
    operands = [Operand(name, x.dtype.name, x.shape) for name, x in zip(names, args, strict=True)]
    try:
        for name in given:
            if name not in named and given[name] != defaults.get(name):
                raise Inexpressible(name)
        source = rule(*operands, **{name: known[name] for name in named}).source
    except Inexpressible as lack:
        raise Inexpressible(f"Relax has no {node.op} with {lack}") from None
    return source if node.item is None else f"{source}[{node.item}]"


@cache
def keywords_of(rule: Rule) -> list[str]:
    parameters = inspect.signature(rule).parameters.values()
    return [*(p.name for p in parameters if p.kind is p.KEYWORD_ONLY), *getattr(rule, "passed", ())]
