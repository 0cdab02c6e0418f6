"""Functions of each element, and Python's own signs, which `torch.fx` records under other names."""

from dataclasses import replace
from typing import Any

import numpy as np

from relayfuzz.frontends.torch.operators import binary
from relayfuzz.frontends.torch.operators.activations import activation
from relayfuzz.frontends.torch.operators.binary import BITS, broadcasting, draw_with_other, infix
from relayfuzz.frontends.torch.operators.eager import eager, relax_only, template
from relayfuzz.frontends.torch.operators.operands import ANY, NUMBERS, REALS, draw_scalar, operand
from relayfuzz.frontends.torch.operators.unary import transcendental, unary
from relayfuzz.operators.draft import MODEST, UNIT, Bounds, Call, Draft, call, maybe
from relayfuzz.operators.numerics import cast_defined, remainder_magnitude
from relayfuzz.operators.record import Accuracy, Operator, Reach
from relayfuzz.program.tensors import Dtypes


def signed(method: str, sign: str, dtypes: Dtypes, accuracy: Accuracy = Accuracy.EXACT) -> Operator:
    def draw(d: Draft) -> Call:
        return draw_with_other(d, operand(d, dtypes), dtypes)

    return infix(method, sign, draw, accuracy=accuracy)


def signed_division(method: str, sign: str, like: Operator) -> Operator:
    """Return the record of a sign that computes what the division `like` does."""
    op = infix(method, sign, like.draw, check=binary.refuse_overflowing_quotient)
    return replace(op, accuracy=like.accuracy, stable=like.stable, magnitude=like.magnitude)


def of_two_floats(name: str, within: Bounds | None, **more: Any) -> Operator:
    def draw(d: Draft) -> Call:
        return call(x := operand(d, REALS, within=within), d.partner(x, within=within))

    return broadcasting(name, "", draw, Accuracy.APPROXIMATE, frequency=0.4, **more)


def cast(method: str, dtype: str) -> Operator:
    return unary(
        f"torch.Tensor.{method}",
        ANY,
        Accuracy.ARITHMETIC,
        defined=lambda x: cast_defined(x, dtype=dtype),
        frequency=0.3,
    )


def draw_isin(d: Draft) -> Call:
    x = operand(d, NUMBERS)
    members = d.tensor_of_type(x.dtype, d.shape(d.rng.randint(1, 2)))
    return call(x, members, invert=maybe(d, True, 0.2))


OPERATORS = relax_only(
    [
        transcendental("torch.acosh", (1.25, 8), family="inverse hyperbolic"),
        transcendental("torch.asinh", family="inverse hyperbolic"),
        transcendental("torch.atanh", UNIT, family="inverse hyperbolic"),
        transcendental("torch.expm1", MODEST, family=""),
        activation("softshrink", Accuracy.APPROXIMATE, frequency=0.3, lambd=(0.0, 0.25, 2.0)),
        activation("softsign", Accuracy.ROUNDED, frequency=0.3),
        activation("tanhshrink", frequency=0.2),
        activation("mish", frequency=0.3),
        # On the negative half of the x axis, the angle jumps with the sign of a zero.
        of_two_floats("torch.atan2", None, stable=lambda y, x: (x > 0) | (np.abs(y) > 2**-6)),
        of_two_floats("torch.logaddexp", None),
        binary.binary("torch.bitwise_or", BITS, frequency=0.4),
        signed("__add__", "+", ANY, Accuracy.ARITHMETIC),
        signed("__sub__", "-", NUMBERS, Accuracy.ARITHMETIC),
        signed("__mul__", "*", ANY, Accuracy.ARITHMETIC),
        signed("__or__", "|", BITS),
        signed("__xor__", "^", BITS),
        signed_division("__truediv__", "/", binary.division("torch.true_divide", jumps=False)),
        signed_division("__floordiv__", "//", binary.division("torch.floor_divide")),
        signed_division(
            "__mod__", "%", binary.division("torch.remainder", magnitude=remainder_magnitude)
        ),
        broadcasting(
            "torch.Tensor.__rsub__",
            "other",
            lambda d: call(x := operand(d, NUMBERS), other=draw_scalar(d, x)),
            Accuracy.ARITHMETIC,
            tensors=1,
            spell=template("({other} - {0})"),
            frequency=0.4,
        ),
        cast("float", "float32"),
        cast("half", "float16"),
        unary("torch.Tensor.contiguous", ANY, frequency=0.3),
        eager("torch.isin", "invert", draw_isin, reach=Reach.WHOLE, tensors=2, frequency=0.3),
    ]
)
