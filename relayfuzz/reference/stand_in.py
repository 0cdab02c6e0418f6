"""Lets every record take bfloat16, though its functions compute with NumPy's own floats."""

from collections.abc import Callable, Sequence
from typing import Any

from relayfuzz.operators.record import Operator
from relayfuzz.program.graph import Attrs
from relayfuzz.program.tensors import BFLOAT16, Array, is_bfloat16

STAND_INS = ("float32", "float64")
"""The dtypes that hold every bfloat16 exactly. TVM itself computes in the first."""


def stand_in_for(op: Operator, attrs: Attrs, args: Sequence[Array]) -> str | None:
    """Return the dtype that this call gets in place of bfloat16, or None if it gets no other.

    It is one that the call does not have already, so a result of that dtype stands for bfloat16,
    and dtypes that differ still do. A call that has both only passes its arguments on.
    """
    if not any(map(is_bfloat16, args)) and not any(map(names_bfloat16, attrs.values())):
        return None
    settings = {name: keyword.default for name, keyword in op.keywords.items()} | dict(attrs)
    taken = [*(x.dtype.name for x in args), *settings.values()]
    return next((dtype for dtype in STAND_INS if dtype not in taken), None)


def names_bfloat16(value: object) -> bool:
    return isinstance(value, str) and value == BFLOAT16


def call_rule(op: Operator, rule: Callable[..., Any], attrs: Attrs, args: Sequence[Array]) -> Any:
    """Call one of the operator's functions, with a stand-in for bfloat16. Nothing is rounded."""
    if stand_in := stand_in_for(op, attrs, args):
        args = [x.astype(stand_in) if is_bfloat16(x) else x for x in args]
        attrs = {key: stand_in if names_bfloat16(v) else v for key, v in attrs.items()}
    return rule(*args, **attrs)
