"""Elementwise operators, casts, reductions, scans and sorting."""

import numpy as np

from relayfuzz.operators.relay.reductions import reduced_axes
from relayfuzz.operators.spelling import Spelt
from relayfuzz.program.tensors import FLOATS, Array, Shape
from relayfuzz.upstream.spellings.rule import Operand, Rule, alike, op, unless

NAMESAKES = """
    add subtract multiply divide floor_divide mod floor_mod power maximum minimum
    left_shift right_shift bitwise_and bitwise_or bitwise_xor bitwise_not
    equal not_equal less less_equal greater greater_equal
    logical_and logical_or logical_xor logical_not isnan isinf isfinite
    negative abs sign floor ceil trunc sqrt rsqrt exp log erf sigmoid
    sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh
    where zeros_like ones_like nn.relu collapse_sum_like
"""


def trunc_divide(x: Operand, y: Operand) -> Spelt:
    return op("trunc", op("divide", x, y)) if x.dtype in FLOATS else op("divide", x, y)


def rounded(x: Operand) -> Spelt:
    unless(x.dtype in FLOATS, "halves that go away from zero")
    return op("round", x)


def clip(x: Operand, *, a_min: float, a_max: float) -> Spelt:
    unless(x.dtype not in FLOATS and a_max >= 2**63, "a bound past int64")
    return op("clip", x, *map(float if x.dtype in FLOATS else int, (a_min, a_max)))


def relax_axes(x: Operand, axis: Shape | None, exclude: bool) -> Shape | None:
    """Relax has no `exclude`."""
    axes = reduced_axes(np.broadcast_to(0, x.shape), axis, exclude)
    unless(not axes, "no axis to reduce")
    return axes if exclude else axis


def reduction(name: str) -> Rule:
    def rule(x: Operand, *, axis: Shape | None, keepdims: bool, exclude: bool) -> Spelt:
        return op(name, x, axis=relax_axes(x, axis, exclude), keepdims=keepdims or None)

    return rule


def index_reduction(name: str) -> Rule:
    def rule(x: Operand, *, axis: Shape | None, keepdims: bool, exclude: bool) -> Spelt:
        axes = relax_axes(x, axis, exclude)
        unless(axes and len(axes) > 1, "several axes")
        index = op(name, x, axis=axes[0] if axes else None, keepdims=keepdims or None)
        return op("astype", index, "int32")

    return rule


def scan(name: str) -> Rule:
    def rule(x: Operand, *, axis: int | None, dtype: str | None, exclusive: bool | None) -> Spelt:
        return op(name, x, axis=axis, dtype=dtype, exclusive=exclusive or None)

    return rule


def topk(
    x: Operand, *, k: int, axis: int, ret_type: str, is_ascend: bool, dtype: str, result: Array
) -> Spelt:
    """In Relay, a `k` below 1 takes every element."""
    k = result.shape[axis]
    return op("topk", x, k=k, axis=axis, ret_type=ret_type, largest=not is_ascend, dtype=dtype)


def searchsorted(sequence: Operand, values: Operand, *, right: bool, dtype: str) -> Spelt:
    unless(sequence.ndim > 1, "several sequences")
    return op("bucketize", values, sequence, out_int32=dtype == "int32", right=right)


RULES: dict[str, Rule] = {
    **{name: alike(name) for name in NAMESAKES.split()},
    **{name: reduction(name) for name in ("sum", "prod", "mean", "max", "min", "variance")},
    **{name: index_reduction(name) for name in ("argmax", "argmin")},
    **{name: scan(name) for name in ("cumsum", "cumprod")},
    "trunc_divide": trunc_divide,
    "trunc_mod": alike("mod"),
    "copy": lambda x: x,
    "round": rounded,
    "clip": clip,
    "cast": alike("astype", "dtype"),
    "cast_like": lambda x, like: op("astype", x, like.dtype),
    "collapse_sum_to": alike("collapse_sum_to", "shape"),
    "sort": lambda x, *, axis, is_ascend: op("sort", x, axis=axis, descending=not is_ascend),
    "argsort": lambda x, *, axis, is_ascend, dtype: op(
        "argsort", x, axis=axis, descending=not is_ascend, dtype=dtype
    ),
    "topk": topk,
    "searchsorted": searchsorted,
}
