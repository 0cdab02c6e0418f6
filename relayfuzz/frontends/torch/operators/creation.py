"""New tensors, copies and casts."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from relayfuzz.frontends.torch.operators.attributes import as_list
from relayfuzz.frontends.torch.operators.eager import eager, template
from relayfuzz.frontends.torch.operators.operands import (
    ANY,
    NUMBERS,
    REALS,
    dim_of,
    draw_other_dtype,
    operand,
    pick,
    rarely,
)
from relayfuzz.operators.draft import NOT_SCALAR, Call, Draft, Draw, call, coin_flip, maybe
from relayfuzz.operators.numerics import cast_defined
from relayfuzz.operators.record import Accuracy, Operator, Reach
from relayfuzz.program.tensors import FLOATS, Array, require


def constant_fill(name: str, keywords: str, tensors: int, family: str) -> Operator:
    def draw(d: Draft) -> Call:
        value = pick(d, 0, 1, 3) if coin_flip(d, 0.3) else pick(d, 0.5, 2.0, 2.5)
        attrs = {
            "size": d.shape(d.rng.randrange(5)),
            "fill_value": value,
            "value": value,
            "dtype": maybe(d, d.dtype(ANY), 0.3),
        }
        args = [operand(d) for _ in range(tensors)]
        return call(*args, **{keyword: attrs[keyword] for keyword in keywords.split()})

    def largest(*args: Array, size: Any = (), **_: Any) -> Sequence[int]:
        return as_list(size)

    return eager(
        name,
        keywords,
        draw,
        reach=Reach.WHOLE,
        tensors=tensors,
        largest=largest,
        family=family,
        frequency=0.2,
    )


def draw_arange(d: Draft) -> Call:
    if coin_flip(d, 0.3):
        return call(end=pick(d, 1, 4, 6, 2.5), dtype=rarely(d, *REALS))
    start, step = pick(d, 0, 1, -2, 0.5), pick(d, 1, 2, -1, 0.5, 1.5)
    end = start + step * pick(d, 1, 3, 4, 2.5)
    whole = all(isinstance(number, int) for number in (start, step, end))
    dtype = maybe(d, d.dtype((*REALS, "int32", "int64") if whole else REALS), 0.3)
    return call(start=start, end=end, step=step, dtype=dtype)


def arange_size(*, end: float, start: float = 0, step: float = 1, dtype: Any = None) -> list[int]:
    whole = all(number % 1 == 0 for number in (start, end, step))
    require(whole or dtype in (None, *FLOATS), "the bounds and step of integers must be whole")
    return [math.ceil((end - start) / step)]


def draw_linspace(d: Draft) -> Call:
    ends = {"start": pick(d, 0, -1, 0.5), "end": pick(d, 1, 4, -2.5)}
    return call(**ends, steps=d.rng.randint(1, 8), dtype=rarely(d, *REALS))


def require_float_dtype(*, dtype: Any = None, **_: Any) -> None:
    require(dtype in (None, *FLOATS), "rounding would decide the integers; cast the result instead")


def ramp(name: str, keywords: str, draw: Draw, **more: Any) -> Operator:
    def terms(args: Sequence[Array], result: Array) -> int:
        """Return a count that grows with the ends, whose error an element near zero shares."""
        return 32 * int(min(np.nan_to_num(np.abs(result)).max(initial=1), 2**15))

    more.update(tensors=0, terms=terms, frequency=0.4)
    return eager(name, keywords, draw, Accuracy.APPROXIMATE, Reach.WHOLE, **more)


def size_query(name: str, keywords: str, draw: Draw, form: str) -> Operator:
    """Return the record of a size query whose result is used at once.

    A size cannot be a node's value: it is a number in eager PyTorch and a tensor in a trace.
    """
    return eager(name, keywords, draw, spell=template(form), frequency=0.4)


OPERATORS = [
    constant_fill("torch.zeros", "size dtype", 0, family="full"),
    constant_fill("torch.ones", "size dtype", 0, family="full"),
    constant_fill("torch.full", "size fill_value dtype", 0, family="full"),
    constant_fill("torch.zeros_like", "dtype", 1, family="full_like"),
    constant_fill("torch.ones_like", "dtype", 1, family="full_like"),
    constant_fill("torch.full_like", "fill_value dtype", 1, family="full_like"),
    constant_fill("torch.Tensor.new_zeros", "size dtype", 1, family="new_full"),
    constant_fill("torch.Tensor.new_ones", "size dtype", 1, family="new_full"),
    constant_fill("torch.Tensor.new_full", "size fill_value dtype", 1, family="new_full"),
    constant_fill("torch.Tensor.zero_", "", 1, family="fill"),
    constant_fill("torch.Tensor.fill_", "value", 1, family="fill"),
    ramp("torch.arange", "start end step dtype", draw_arange, largest=arange_size),
    ramp("torch.linspace", "start end steps dtype", draw_linspace, check=require_float_dtype),
    eager("torch.clone", "", lambda d: call(operand(d)), reach=Reach.ELEMENT, frequency=0.3),
    eager("torch.detach", "", lambda d: call(operand(d)), reach=Reach.ELEMENT, frequency=0.2),
    eager(
        "torch.Tensor.to",
        "dtype",
        lambda d: call(d.tensor(ANY), dtype="float32" if coin_flip(d) else d.dtype(ANY)),
        Accuracy.ARITHMETIC,
        Reach.ELEMENT,
        defined=lambda x, dtype=None: cast_defined(x, dtype=dtype),
        family="cast",
        frequency=2,
    ),
    eager(
        "torch.Tensor.type_as",
        "",
        lambda d: call(d.tensor(ANY), operand(d)),
        Accuracy.ARITHMETIC,
        Reach.WHOLE,
        tensors=2,
        defined=lambda x, like: cast_defined(x, dtype=like.dtype.name),
        terms=lambda args, result: 1,
        family="cast",
        frequency=0.4,
    ),
    eager(
        "torch.Tensor.copy_",
        "",
        lambda d: call(
            x := operand(d), d.tensor_of_type(draw_other_dtype(d, x), x.shape[coin_flip(d, 0.2) :])
        ),
        Accuracy.ARITHMETIC,
        Reach.ELEMENT,
        tensors=2,
        defined=lambda x, source: cast_defined(source, dtype=x.dtype.name),
        frequency=0.3,
    ),
    size_query(
        "torch.Tensor.size",
        "dim",
        lambda d: call(x := operand(d, NUMBERS, NOT_SCALAR), dim=dim_of(d, x)),
        "{0}.reshape({0}.size({dim}), -1)",
    ),
    size_query("torch.Tensor.numel", "", lambda d: call(operand(d)), "{0}.reshape({0}.numel())"),
]
