"""Products of vectors and matrices, and attention."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from relayfuzz.frontends.torch.operators.eager import F, eager
from relayfuzz.frontends.torch.operators.operands import (
    REALS,
    draw_optional,
    draw_weights,
    operand,
    pick,
    rarely,
)
from relayfuzz.frontends.torch.operators.rules import ONE_DTYPE
from relayfuzz.operators.draft import NOT_SCALAR, Call, Draft, Draw, call, coin_flip, maybe
from relayfuzz.operators.record import Accuracy, Operator, Reach
from relayfuzz.operators.spelling import literal
from relayfuzz.program.tensors import FLOATS, Array, require

MULTIPLIED = (*REALS, "int32", "int64")
EQUATIONS = (
    "ij,jk->ik", "ij,kj->ik", "bij,bjk->bik", "bhid,bhjd->bhij", "i,j->ij", "ij,ij->i", "ij,j",
    "ij->ji", "ijk->j", "ij->", "ij,jk,kl->il",
)  # fmt: skip


def product_shape(a: Array, b: Array) -> Sequence[int]:
    batch = np.broadcast_shapes(a.shape[:-2], b.shape[:-2])
    return [*batch, *a.shape[-2:-1], *(b.shape[-1:] if b.ndim > 1 else ())]


def product(name: str, keywords: str, draw: Draw, **more: Any) -> Operator:
    """Return the record of a product whose last two tensors are the factors."""
    more.setdefault("tensors", 2)
    more.setdefault("largest", lambda *args, **_: product_shape(*args[-2:]))
    more.setdefault("terms", lambda args, result: args[-2].shape[-1] + 1)
    return eager(name, keywords, draw, Accuracy.ARITHMETIC, **more)


def factor_draw(left: int, right: int) -> Draw:
    """Return a draw of two factors of these ranks."""

    def draw(d: Draft) -> Call:
        x = operand(d, MULTIPLIED, [left])
        columns = d.shape(1) if right > 1 else ()
        return call(x, draw_weights(d, x, *x.shape[:-2], x.shape[-1], *columns))

    return draw


def draw_matmul(d: Draft) -> Call:
    x = operand(d, MULTIPLIED, NOT_SCALAR)
    if coin_flip(d, 0.15):
        return call(x, draw_weights(d, x, x.shape[-1]))
    batch = pick(d, (), x.shape[:-2], x.shape[:-2], [pick(d, 1, n) for n in x.shape[1:-2]])
    if x.rank <= 2 and coin_flip(d, 0.2):
        batch = d.shape(1)
    return call(x, draw_weights(d, x, *batch, x.shape[-1], *d.shape(1)))


def bias_and_factor_draw(rank: int) -> Draw:
    def draw(d: Draft) -> Call:
        a, b = factor_draw(rank, rank)(d).args
        shape = (*a.shape[:-1], b.shape[-1])[d.rng.randrange(rank) :]
        scales = (2, 3, 0.5 if a.dtype in FLOATS else 1)
        bias = d.tensor_of_type(a.dtype, shape)
        return call(bias, a, b, beta=rarely(d, 0, *scales), alpha=rarely(d, *scales))

    return draw


def draw_linear(d: Draft) -> Call:
    x = operand(d, MULTIPLIED, NOT_SCALAR)
    if coin_flip(d, 0.05):
        return call(x, draw_weights(d, x, x.shape[-1]))
    units = pick(d, 1, 2, 3, 4, 8)
    return call(x, draw_weights(d, x, units, x.shape[-1]), *draw_optional(d, (units,), like=x))


def bias_fits(x: Array, weight: Array, *bias: Array) -> bool:
    return not bias or bias[0].shape in ((), weight.shape[:-1])


def draw_einsum(d: Draft) -> Call:
    equation = pick(d, *EQUATIONS)
    first, *rest = equation.partition("->")[0].split(",")
    x = operand(d, MULTIPLIED, [len(first)])
    extents = {letter: d.rng.randint(1, 4) for letter in "".join(rest)}
    extents.update(zip(first, x.shape, strict=True))
    others = [draw_weights(d, x, *(extents[letter] for letter in term)) for term in rest]
    return call(x, *others, equation=equation)


def einsum_extents(*args: Array, equation: str) -> Sequence[int]:
    extents: dict[str, int] = {}
    terms = equation.partition("->")[0].split(",")
    require(list(map(len, terms)) == [x.ndim for x in args], "the equation needs a letter an axis")
    for letter, extent in zip("".join(terms), (n for x in args for n in x.shape), strict=True):
        extents[letter] = max(extent, extents.get(letter, 1))
    return [math.prod(extents.values())]


def draw_attention(d: Draft) -> Call:
    query = operand(d, REALS, [4] if coin_flip(d, 0.7) else [2, 3])
    *batch, rows, width = query.shape
    length = rows if coin_flip(d) else d.rng.randint(1, 4)
    key = d.tensor_of_type(query.dtype, (*batch, length, width))
    value = d.tensor_of_type(query.dtype, (*batch, length, width if coin_flip(d, 0.7) else 2))
    scale = rarely(d, 0.25, 1.0)
    if coin_flip(d, 0.7):
        return call(query, key, value, is_causal=maybe(d, True, 0.3), scale=scale)
    visible = [[j == 0 or coin_flip(d) for j in range(length)] for _ in range(rows)]
    mask = d.constant(visible, "bool") if coin_flip(d) else draw_weights(d, query, rows, length)
    return call(query, key, value, mask, scale=scale)


def attention_shape(query: Array, key: Array, value: Array, *mask: Array, **_: Any) -> list[int]:
    batch = np.broadcast_shapes(*(x.shape[:-2] for x in (query, key, value, *mask)))
    return [*batch, query.shape[-2], max(key.shape[-2], value.shape[-1])]


def mask_fits(query: Array, *rest: Array, is_causal: bool = False, **_: Any) -> bool:
    return len(rest) < 3 or (not is_causal and rest[2].dtype.name in ("bool", query.dtype.name))


def sees_some_key(*args: Array, **_: Any) -> Any:
    """Return the queries that may see some key. The others have no softmax."""
    if len(args) < 4:
        return True
    mask = np.atleast_1d(args[3])
    return (mask if mask.dtype == bool else mask > -np.inf).any(-1, keepdims=True)


OPERATORS = [
    product("torch.matmul", "", draw_matmul, family="matmul", frequency=2),
    product("torch.mm", "", factor_draw(2, 2), family="matmul", frequency=0.4),
    product("torch.bmm", "", factor_draw(3, 3), family="matmul", frequency=0.4),
    product("torch.mv", "", factor_draw(2, 1), frequency=0.4),
    product("torch.dot", "", factor_draw(1, 1), frequency=0.4),
    product("torch.addmm", "beta alpha", bias_and_factor_draw(2), tensors=3),
    product("torch.baddbmm", "beta alpha", bias_and_factor_draw(3), tensors=3, frequency=0.6),
    product(
        f"{F}.linear",
        "",
        draw_linear,
        tensors=3,
        largest=lambda x, weight, *bias: product_shape(x, weight.T),
        documented={**ONE_DTYPE, "the bias is a scalar, or one a unit": bias_fits},
        terms=lambda args, result: args[0].shape[-1] + 1,
        frequency=2,
    ),
    product(
        "torch.einsum",
        "equation",
        draw_einsum,
        tensors=4,
        spell=lambda args, attrs: f"torch.einsum({literal(attrs['equation'])}, {', '.join(args)})",
        largest=einsum_extents,
        terms=lambda args, result: sum(x.size for x in args),
    ),
    eager(
        f"{F}.scaled_dot_product_attention",
        "is_causal scale",
        draw_attention,
        Accuracy.APPROXIMATE,
        Reach.WHOLE,
        tensors=4,
        largest=attention_shape,
        documented={
            "key and value have one length": lambda *xs, **_: xs[1].shape[-2] == xs[2].shape[-2],
            "a mask is of bools or the query's dtype, and rules out is_causal": mask_fits,
        },
        defined=sees_some_key,
        takes_mask=True,
        terms=lambda args, result: 4 * sum(args[1].shape[-2:]),
    ),
]
