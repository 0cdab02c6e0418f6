"""Operators that reduce or accumulate along some axes."""

from typing import Any

from relayfuzz.frontends.onnx.operators.operands import (
    FROM_THE_FRONT,
    POSITIVE,
    allowed,
    among,
    axis_for,
    has_attribute,
    operand,
    opset_of,
    option,
)
from relayfuzz.frontends.onnx.operators.unary import of_floats
from relayfuzz.frontends.onnx.records import operator
from relayfuzz.operators.draft import (
    NOT_SCALAR,
    Bounds,
    Call,
    Draft,
    axes_of,
    axis_of,
    call,
    coin_flip,
    maybe,
    nonempty_tensor,
)
from relayfuzz.operators.numerics import exponent_room, exponent_sizes, longest_axis, reduced_terms
from relayfuzz.operators.record import Accuracy, Operator, Reach
from relayfuzz.program.tensors import DTYPES, FLOATS, Array

NOOP = "noop_with_empty_axes"


def reduction(
    name: str, accuracy: Accuracy = Accuracy.EXACT, within: Bounds | None = None, **more: Any
) -> Operator:
    """Return the record of a reduction. One that rounds its result is drawn for floats alone."""
    rounds = accuracy in (Accuracy.ROUNDED, Accuracy.APPROXIMATE)

    def draw(d: Draft) -> Call:
        dtypes = among(allowed(d, name), FLOATS if rounds else DTYPES)
        x = d.tensor(dtypes, NOT_SCALAR if coin_flip(d, 0.95) else [0], within)
        attrs = {"keepdims": maybe(d, d.rng.choice([0, 0, 1]), 0.6)}
        if x.rank and coin_flip(d, 0.75):
            axes = [axis if opset_of(d) >= 11 else axis % x.rank for axis in axes_of(d, x.rank)]
            return call(
                x, axes=tuple(axes), **attrs, **{NOOP: option(d, name, NOOP, 1, chance=0.1)}
            )
        is_empty = not has_attribute(d, name, "axes") and coin_flip(d)
        return call(x, axes=() if is_empty else None, **attrs, **{NOOP: option(d, name, NOOP, 1)})

    usual: dict[str, Any] = {"stable": of_floats if rounds else None, "frequency": 0.6}
    return operator(
        name, draw, accuracy, terms=reduced_terms, documented=FROM_THE_FRONT, **(usual | more)
    )


def products_fit(x: Array, listed: Array | None = None, **attrs: Any) -> Any:
    """Return where every partial product fits the dtype, in any order of multiplication."""
    axes = tuple(map(int, attrs.get("axes", ()) if listed is None else listed))
    whole = () if attrs.get(NOOP) else None
    total = exponent_sizes(x).sum(axes or whole, keepdims=bool(attrs["keepdims"]))
    return total < exponent_room(x.dtype.name)


def index_of_extreme(name: str) -> Operator:
    def draw(d: Draft) -> Call:
        x = nonempty_tensor(d, allowed(d, name))
        return call(
            x,
            axis=maybe(d, axis_for(d, x.rank), 0.8),
            keepdims=option(d, name, "keepdims", 0, 1),
            select_last_index=option(d, name, "select_last_index", 1),
        )

    return operator(name, draw, reach=Reach.WHOLE, documented=FROM_THE_FRONT, frequency=0.7)


def draw_cum_sum(d: Draft) -> Call:
    x = operand(d, "CumSum", NOT_SCALAR)
    flags = {key: maybe(d, 1, 0.35) for key in ("exclusive", "reverse")}
    if coin_flip(d, 0.2):
        return call(x, d.constant(axis_of(d, x.rank), "int32"), **flags)
    return call(x, axis=axis_of(d, x.rank), **flags)


OPERATORS = [
    reduction("ReduceSum", Accuracy.ARITHMETIC, frequency=1.2),
    reduction("ReduceMean", Accuracy.ROUNDED, frequency=1),
    reduction("ReduceMax"),
    reduction("ReduceMin"),
    reduction("ReduceProd", Accuracy.ARITHMETIC, stable=products_fit),
    reduction("ReduceSumSquare", Accuracy.ARITHMETIC),
    reduction("ReduceL1", Accuracy.ARITHMETIC),
    reduction("ReduceL2", Accuracy.ROUNDED),
    reduction("ReduceLogSum", Accuracy.APPROXIMATE, POSITIVE),
    reduction("ReduceLogSumExp", Accuracy.APPROXIMATE),
    index_of_extreme("ArgMax"),
    index_of_extreme("ArgMin"),
    operator("CumSum", draw_cum_sum, Accuracy.ARITHMETIC, terms=longest_axis),
]
