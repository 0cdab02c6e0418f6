"""Statements that change a tensor in place, directly or through a view of it."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from relayfuzz.frontends.torch.operators import indexing
from relayfuzz.frontends.torch.operators.binary import BITS
from relayfuzz.frontends.torch.operators.eager import F, eager, relax_only, spell_value, template
from relayfuzz.frontends.torch.operators.operands import (
    ANY,
    NUMBERS,
    REALS,
    draw_scalar,
    operand,
    pick,
)
from relayfuzz.frontends.torch.operators.rules import ONE_DTYPE
from relayfuzz.frontends.torch.operators.shapes import draw_triangle
from relayfuzz.frontends.torch.record import Update
from relayfuzz.operators.draft import NOT_SCALAR, Call, Draft, Draw, Tensor, call, coin_flip
from relayfuzz.operators.record import Accuracy, Operator, Reach
from relayfuzz.program.graph import Attrs
from relayfuzz.program.tensors import FLOATS, MAX_RANK, Dtypes, Shape, require

BUFFER_SHARE = 0.2
"""The chance that an update with an operand changes a buffer of the model."""


def update(name: str, keywords: str, draw: Draw, *args: Any, **more: Any) -> Operator:
    more.setdefault("frequency", 0.3)
    return eager(name, keywords, draw, *args, kind=Update, **more)


def draw_view(d: Draft, x: Tensor) -> tuple[tuple[Any, ...], Shape]:
    """Draw an index of integers and slices, and return it with the shape of the view it gives."""
    index = tuple(
        d.rng.randrange(-n, n) if n and coin_flip(d, 0.3) else indexing.draw_slice(d, n)
        for n in x.shape[: d.rng.randint(1, x.rank)]
    )
    items = tuple(item if isinstance(item, int) else slice(*item) for item in index)
    return index, np.empty(x.shape, bool)[items].shape


def with_operand(
    method: str,
    statement: str,
    dtypes: Dtypes,
    accuracy: Accuracy = Accuracy.ARITHMETIC,
    *,
    views: float = 0.0,
    **more: Any,
) -> Operator:
    """Return the record of a statement with a target and an operand: a tensor, or `other`.

    With the chance `views`, the target is the view that `index` gives.
    """

    def draw(d: Draft) -> Call:
        x = operand(d, dtypes, NOT_SCALAR)
        index, shape = draw_view(d, x) if coin_flip(d, views) else (None, x.shape)
        if coin_flip(d, 0.3):
            number = draw_scalar(d, x) if x.dtype in FLOATS else pick(d, 1, 2, 3)
            return call(x, other=number, index=index)
        if shape == x.shape and coin_flip(d, BUFFER_SHARE):
            return call(d.weights(x.dtype, shape), x, index=index)
        broadcast = shape[pick(d, 0, 0, d.rng.randint(0, len(shape))) :]
        return call(x, d.tensor_of_type(x.dtype, broadcast), index=index)

    def spell(args: Sequence[str], attrs: Attrs) -> str:
        target, *operands = args
        operands += [spell_value("other", attrs["other"])] if "other" in attrs else []
        require(len(operands) == 1, "it takes two tensors, or one and `other`")
        require(views < 1 or "index" in attrs, "it needs `index`")
        if "index" in attrs:
            target = indexing.spell_getitem([target], attrs)
        return statement.format(target, *operands)

    more.update(tensors=2, spell=spell, documented=ONE_DTYPE, terms=lambda args, result: 1)
    keywords, reach = ("other index", Reach.TRACED) if views else ("other", Reach.ELEMENT)
    return update(f"torch.Tensor.{method}", keywords, draw, accuracy, reach, **more)


def activation(name: str, accuracy: Accuracy) -> Operator:
    return update(
        f"{F}.{name}_",
        "",
        lambda d: call(operand(d, REALS)),
        accuracy,
        Reach.ELEMENT,
        spell=template(f"F.{name}({{0}}, inplace=True)"),
        family="activation in place",
        frequency=0.15,
    )


def triangle(method: str) -> Operator:
    def draw(d: Draft) -> Call:
        drawn = draw_triangle(d)
        return call(*drawn.args, **{"diagonal": 0, **drawn.attrs})

    spell = template(f"{{0}}.{method}({{diagonal}})")
    return update(
        f"torch.Tensor.{method}", "diagonal", draw, spell=spell, family="triangle in place"
    )


def draw_masked_fill(d: Draft) -> Call:
    x = operand(d)
    mask = d.tensor_of_type("bool", x.shape[d.rng.randint(0, x.rank) :])
    return call(x, mask, value=draw_scalar(d, x))


def spell_index_put(args: Sequence[str], attrs: Attrs) -> str:
    x, values, *places = args
    keyword = ", accumulate=True" if attrs.get("accumulate") else ""
    return f"{x}.index_put_([{', '.join(places)}], {values}{keyword})"


OPERATORS = relax_only(
    [
        with_operand("__setitem__", "{} = {}", ANY, Accuracy.ROUNDED, views=1, frequency=1.5),
        with_operand("__iadd__", "{} += {}", NUMBERS, views=0.5, frequency=0.8),
        with_operand("add_", "{}.add_({})", NUMBERS, views=0.3, frequency=0.8),
        with_operand("mul_", "{}.mul_({})", NUMBERS, frequency=0.5),
        with_operand("sub_", "{}.sub_({})", NUMBERS),
        with_operand("bitwise_or_", "{}.bitwise_or_({})", BITS, Accuracy.EXACT),
        activation("relu", Accuracy.EXACT),
        activation("relu6", Accuracy.EXACT),
        activation("hardtanh", Accuracy.EXACT),
        activation("leaky_relu", Accuracy.ROUNDED),
        activation("hardswish", Accuracy.APPROXIMATE),
        activation("silu", Accuracy.APPROXIMATE),
        triangle("tril_"),
        triangle("triu_"),
        update(
            "torch.Tensor.masked_fill_",
            "value",
            draw_masked_fill,
            reach=Reach.ELEMENT,
            tensors=2,
            spell=template("{0}.masked_fill_({1}, {value})"),
            frequency=0.6,
        ),
        update(
            "torch.Tensor.index_put_",
            "accumulate",
            indexing.draw_index_put,
            Accuracy.ROUNDED,
            tensors=2 + MAX_RANK,
            spell=spell_index_put,
            largest=lambda x, values, *places, **_: indexing.picked_size(x, *places),
            defined=indexing.put_once,
            frequency=0.6,
        ),
    ]
)
