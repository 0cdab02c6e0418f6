"""Conversions between dtypes."""

from relayfuzz.frontends.onnx.operators.operands import allowed, operand
from relayfuzz.frontends.onnx.records import operator
from relayfuzz.operators.draft import Call, Draft, call
from relayfuzz.operators.numerics import cast_defined
from relayfuzz.operators.record import Accuracy, Reach


def draw_cast_like(d: Draft) -> Call:
    like = d.tensor_of_type(d.dtype(allowed(d, "CastLike", 1)), d.shape(d.rng.randint(0, 1)))
    return call(operand(d, "CastLike"), like)


OPERATORS = [
    operator(
        "Cast",
        lambda d: call(operand(d, "Cast"), to=d.dtype(allowed(d, "Cast"))),
        Accuracy.ARITHMETIC,
        Reach.ELEMENT,
        defined=lambda x, *, to, **_: cast_defined(x, dtype=to),
        frequency=4,
    ),
    operator(
        "CastLike",
        draw_cast_like,
        Accuracy.ARITHMETIC,
        Reach.WHOLE,
        defined=lambda x, like, **_: cast_defined(x, dtype=like.dtype.name),
        terms=lambda args, result: 1,
        family="Cast",
        frequency=0.5,
    ),
]
