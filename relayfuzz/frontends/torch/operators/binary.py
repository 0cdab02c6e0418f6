"""Functions of several operands that broadcast. An operand may be a Python number."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from relayfuzz.frontends.torch.operators.eager import eager, template
from relayfuzz.frontends.torch.operators.operands import (
    ANY,
    INTEGERS,
    NUMBERS,
    POSITIVE,
    REALS,
    draw_other_dtype,
    draw_scalar,
    operand,
    pick,
    rarely,
)
from relayfuzz.operators.draft import MODEST, Bounds, Call, Draft, Draw, Tensor, call, coin_flip
from relayfuzz.operators.numerics import remainder_magnitude, shift_defined
from relayfuzz.operators.record import Accuracy, Operator, Reach
from relayfuzz.operators.spelling import literal
from relayfuzz.program.graph import Attrs
from relayfuzz.program.tensors import (
    BOOL,
    FLOATS,
    Array,
    Dtypes,
    bit_width,
    extremes,
    is_float,
    require,
)

BITS = INTEGERS + BOOL


def broadcasting(
    name: str, keywords: str, draw: Draw, accuracy: Accuracy = Accuracy.EXACT, **more: Any
) -> Operator:
    more.setdefault("tensors", 2)
    return eager(name, keywords, draw, accuracy, Reach.ELEMENT, **more)


def draw_with_other(
    d: Draft, x: Tensor, dtypes: Dtypes, within: Bounds | None = None, **attrs: Any
) -> Call:
    if coin_flip(d, 0.3):
        other = pick(d, 1, 3, 6) if dtypes == BITS else draw_scalar(d, x)
        return call(x, other=other, **attrs)
    return call(x, d.partner(x, draw_other_dtype(d, x, dtypes), within), **attrs)


def binary(name: str, dtypes: Dtypes, accuracy: Accuracy = Accuracy.EXACT, **more: Any) -> Operator:
    return broadcasting(
        name, "other", lambda d: draw_with_other(d, operand(d, dtypes), dtypes), accuracy, **more
    )


def of_tensors(name: str, dtypes: Dtypes, **more: Any) -> Operator:
    def draw(d: Draft) -> Call:
        return call(x := operand(d, dtypes), d.partner(x, draw_other_dtype(d, x, dtypes)))

    return broadcasting(name, "", draw, frequency=0.4, **more)


def addition(name: str, dtypes: Dtypes, **more: Any) -> Operator:
    def draw(d: Draft) -> Call:
        x = operand(d, dtypes)
        return draw_with_other(d, x, dtypes, alpha=rarely(d, 2, 3, 0.5 if x.dtype in FLOATS else 1))

    return broadcasting(name, "other alpha", draw, Accuracy.ARITHMETIC, **more)


def comparison(name: str) -> Operator:
    return binary(name, ANY, family="elementwise", frequency=0.4)


def second_operand(rest: Sequence[Array], number: Any) -> Array:
    require(rest or number is not None, "it needs a second operand")
    return np.asarray(rest[0] if rest else number)


def refuse_overflowing_quotient(x: Array, *rest: Array, other: Any = None, **_: Any) -> None:
    """Refuse the lowest integer divided by -1, which raises a signal in the computing process."""
    y = second_operand(rest, other)
    if x.dtype.kind == "i" and not is_float(y):
        lowest = (x == extremes(x.dtype.name)[0]) | (x.astype("int32") == -(2**31))
        require(not (lowest & (y.astype("int8") == -1)).any(), "the quotient overflows")


def clear_of_whole(x: Array, *rest: Array, other: Any = None, **_: Any) -> Any:
    """Return where rounding cannot carry the quotient across a whole number."""
    y = second_operand(rest, other)
    eps = max((np.finfo(a.dtype).eps for a in (x, y) if is_float(a)), default=0)
    quotient = x.astype("float64") / y
    return np.abs(quotient - np.rint(quotient)) >= 4 * max(float(eps), 2**-23) * np.abs(quotient)


def division(name: str, *, jumps: bool = True, modes: bool = False, **more: Any) -> Operator:
    def draw(d: Draft) -> Call:
        x = operand(d, NUMBERS)
        within = (1, 20) if x.dtype == "uint8" or coin_flip(d, 0.7) else (-20, -1)
        mode = rarely(d, "trunc", "floor") if modes else None
        return draw_with_other(d, x, NUMBERS, within, rounding_mode=mode)

    def stable(*args: Array, **attrs: Any) -> Any:
        return clear_of_whole(*args, **attrs) if jumps or attrs.get("rounding_mode") else np.True_

    keywords = "other rounding_mode" if modes else "other"
    more.update(stable=stable, check=refuse_overflowing_quotient)
    return broadcasting(name, keywords, draw, Accuracy.ROUNDED, **more)


def draw_pow(d: Draft) -> Call:
    x = operand(d, NUMBERS, within=POSITIVE)
    if coin_flip(d, 0.3):
        return call(x, d.partner(x, draw_other_dtype(d, x, NUMBERS), (0, 3)))
    return call(x, exponent=pick(d, 0, 1, 2, 2, 3, 0.5, -1.0, 2.0))


def power_fits(x: Array, *rest: Array, exponent: Any = None) -> Any:
    y = second_operand(rest, exponent)
    if is_float(x) or is_float(y):
        return True
    narrowest = min(bit_width(x), bit_width(y))
    return np.abs(x.astype("float64")) ** y < 2.0 ** (narrowest - 1)


def infix(method: str, sign: str, draw: Draw, **more: Any) -> Operator:
    def spell(args: Sequence[str], attrs: Attrs) -> str:
        operands = [*args, *map(literal, attrs.values())]
        require(args and len(operands) == 2, "it takes two tensors, or one and `other`")
        return f"({operands[0]} {sign} {operands[1]})"

    return broadcasting(f"torch.Tensor.{method}", "other", draw, spell=spell, frequency=0.4, **more)


def shift(method: str, sign: str) -> Operator:
    def draw(d: Draft) -> Call:
        x = operand(d, INTEGERS)
        return (
            call(x, other=d.rng.randrange(8))
            if coin_flip(d)
            else call(x, d.partner(x, None, (0, 7)))
        )

    def defined(x: Array, *rest: Array, other: Any = None) -> Any:
        return shift_defined(x, second_operand(rest, other))

    return infix(method, sign, draw, defined=defined, family="shift")


def augmented_assignment(method: str) -> Operator:
    """Return the record of `x |= y` or its like, which is applied to a copy of `x`."""
    return broadcasting(
        f"torch.Tensor.{method}",
        "",
        lambda d: call(x := operand(d, BITS), d.tensor_of_type(x.dtype, x.shape)),
        family="elementwise",
        frequency=0.2,
    )


def draw_mask(d: Draft, x: Tensor) -> Tensor:
    if coin_flip(d):
        return d.apply(pick(d, "torch.gt", "torch.le"), x, other=pick(d, 0, 1))
    return d.partner(x, "bool")


def draw_where(d: Draft) -> Call:
    x = operand(d)
    rest = draw_with_other(d, x, ANY)
    return call(draw_mask(d, x), *rest.args, **rest.attrs)


def draw_masked_fill(d: Draft) -> Call:
    return call(x := operand(d), draw_mask(d, x), value=draw_scalar(d, x))


def draw_lerp(d: Draft) -> Call:
    x = operand(d, REALS)
    if coin_flip(d):
        return call(x, d.partner(x), weight=pick(d, 0.25, 0.5, 1.5))
    return call(x, d.partner(x), d.partner(x, within=(0, 1)))


def lerp_keeps_start(start: Array, end: Array, *rest: Array, weight: Any = None) -> Any:
    """Return where `start + weight * (end - start)` does not cancel a large start.

    That happens near a weight of one.
    """
    return (np.abs(1 - second_operand(rest, weight)) >= 0.25) | (np.abs(start) <= 2 * np.abs(end))


def add_scaled(name: str, dtypes: Dtypes, accuracy: Accuracy) -> Operator:
    def draw(d: Draft) -> Call:
        x = operand(d, dtypes)
        value = rarely(d, 2, 3, 0.5 if x.dtype in FLOATS else 1)
        return call(x, d.partner(x), d.partner(x, within=(1, 8)), value=value)

    return broadcasting(name, "value", draw, accuracy, tensors=3, frequency=0.5)


OPERATORS = [
    addition("torch.add", ANY, stand_in=0, frequency=4),
    addition("torch.sub", NUMBERS, frequency=2),
    addition("torch.rsub", NUMBERS, frequency=0.5),
    binary("torch.mul", ANY, Accuracy.ARITHMETIC, family="elementwise", frequency=3),
    division("torch.div", jumps=False, modes=True, family="divide", frequency=2),
    division("torch.true_divide", jumps=False, family="divide", frequency=0.4),
    division("torch.floor_divide", family="elementwise", frequency=0.5),
    division("torch.fmod", family="elementwise", magnitude=remainder_magnitude, frequency=0.5),
    division("torch.remainder", family="elementwise", magnitude=remainder_magnitude, frequency=0.5),
    broadcasting(
        "torch.pow", "exponent", draw_pow, Accuracy.APPROXIMATE, defined=power_fits, family="power"
    ),
    broadcasting(
        "torch.Tensor.__rpow__",
        "base",
        lambda d: call(operand(d, REALS, within=MODEST), base=pick(d, 2, 0.5, 2.5)),
        Accuracy.APPROXIMATE,
        tensors=1,
        spell=template("torch.pow({base}, {0})"),
        check=lambda x, **_: require(is_float(x), "it takes floats"),
        family="power",
        frequency=0.3,
    ),
    comparison("torch.eq"),
    comparison("torch.ne"),
    comparison("torch.lt"),
    comparison("torch.le"),
    comparison("torch.gt"),
    comparison("torch.ge"),
    of_tensors("torch.maximum", ANY, family="maximum"),
    of_tensors("torch.minimum", ANY, family="maximum"),
    of_tensors("torch.logical_and", ANY, family="logical"),
    of_tensors("torch.logical_or", ANY, family="logical"),
    of_tensors("torch.logical_xor", ANY, family="logical"),
    binary("torch.bitwise_and", BITS, family="bitwise", frequency=0.4),
    binary("torch.bitwise_xor", BITS, family="bitwise", frequency=0.4),
    infix("__and__", "&", lambda d: draw_with_other(d, operand(d, BITS), BITS)),
    augmented_assignment("__iand__"),
    augmented_assignment("__ior__"),
    augmented_assignment("__ixor__"),
    shift("__lshift__", "<<"),
    shift("__rshift__", ">>"),
    broadcasting("torch.where", "other", draw_where, tensors=3),
    broadcasting("torch.masked_fill", "value", draw_masked_fill),
    broadcasting(
        "torch.lerp", "weight", draw_lerp, Accuracy.APPROXIMATE, tensors=3, stable=lerp_keeps_start
    ),
    add_scaled("torch.addcmul", NUMBERS, Accuracy.ARITHMETIC),
    add_scaled("torch.addcdiv", REALS, Accuracy.ROUNDED),
]
