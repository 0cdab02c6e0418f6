"""Products of matrices, Einstein summation and the determinant."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from relayfuzz.frontends.onnx.operators.layers.parameters import (
    broadcasting_to,
    data,
    parameter,
    pick,
    rarely,
)
from relayfuzz.frontends.onnx.operators.layers.recording import layer, sizes
from relayfuzz.frontends.onnx.operators.operands import allowed, call_with, opset_of
from relayfuzz.operators.draft import NOT_SCALAR, Call, Draft, Tensor, call, coin_flip, maybe
from relayfuzz.operators.record import Accuracy, Reach
from relayfuzz.program.tensors import FLOATS, Array, Shape, is_float, require

LETTERS = "bhijkl"


def factor(d: Draft, like: Tensor, shape: Shape) -> Tensor:
    """Return a weight or, as in attention, a second operand that is computed."""
    return (d.weights if coin_flip(d) else d.tensor_of_type)(like.dtype, shape)


def right_shape(d: Draft, left: Shape) -> Shape:
    """Return the shape of a right factor: a vector, a matrix, or a batch that broadcasts."""
    if coin_flip(d, 0.1):
        return left[-1:]
    batch = pick(d, (), (), left[:-2], left[:-2], broadcasting_to(d, left[:-2]))
    if coin_flip(d, 0.15):
        batch = (*d.shape(int(len(left) < 4)), *(pick(d, 2, 3) if n == 1 else n for n in left[:-2]))
    return (*batch, left[-1], *d.shape(1))


def draw_matmul(d: Draft) -> Call:
    x = data(d, "MatMul", NOT_SCALAR)
    if x.rank > 1 and coin_flip(d, 0.1):
        return call(parameter(d, x.dtype, (*d.shape(1), x.shape[-2])), x)
    return call(x, factor(d, x, right_shape(d, x.shape)))


def gemm(
    a: Array, b: Array, c: Array | None = None, *, alpha: float, beta: float, **attrs: Any
) -> Array:
    y = (a.T if attrs["transA"] else a) @ (b.T if attrs["transB"] else b)
    y = y * np.asarray(alpha).astype(y.dtype)
    return np.asarray(
        y if c is None else y + np.broadcast_to(c, y.shape) * np.asarray(beta).astype(y.dtype)
    )


def scales_suit_dtype(a: Array, *_: Array, alpha: float, beta: float, **attrs: Any) -> bool:
    """Return whether the dtype holds `alpha` and `beta`. How else they round is unspecified."""
    return is_float(a) or all(np.asarray(x).astype(a.dtype) == x for x in (alpha, beta))


def draw_gemm(d: Draft) -> Call:
    x = data(d, "Gemm", [2])
    flip_a, flip_b = int(coin_flip(d, 0.25)), int(coin_flip(d))
    (rows, depth), (columns,) = x.shape[:: -1 if flip_a else 1], d.shape(1)
    weight = factor(d, x, (columns, depth) if flip_b else (depth, columns))
    shape = (columns,) if coin_flip(d) else broadcasting_to(d, (rows, columns))
    bias = factor(d, x, shape) if opset_of(d) < 11 or coin_flip(d, 0.75) else None
    scales = (1.0, 2.0, 0.0, *((0.5, -1.5, 0.35) if x.dtype in FLOATS else ()))
    return call_with(
        x,
        weight,
        bias,
        alpha=maybe(d, pick(d, *scales), 0.4),
        beta=maybe(d, pick(d, *scales), 0.4),
        transA=flip_a or rarely(d, 0),
        transB=flip_b or rarely(d, 0),
    )


def einsum(*inputs: Array, equation: str, **_: Any) -> Array:
    return np.asarray(np.einsum(equation.replace(" ", ""), *inputs, optimize=len(inputs) > 1))


def einsum_magnitude(*inputs: Array, **attrs: Any) -> Array:
    """Return the sum of the products' sizes, scaled for their number."""
    count = einsum(*(np.ones(x.shape) for x in inputs), **attrs)
    return np.asarray(einsum(*map(sizes, inputs), **attrs) * (1 + count / 16))


def draw_einsum(d: Draft) -> Call:
    """Draw any mix of contractions, diagonals, sums and an ellipsis, with or without an output."""
    x = data(d, "Einsum", range(1, 5))
    batch = x.shape[: d.rng.randint(0, x.rank - 1)] if coin_flip(d, 0.25) else None
    dots = "" if batch is None else "..."
    own = x.shape[len(batch or ()) :]
    first = d.rng.sample(LETTERS, len(own))
    extents = {letter: d.rng.randint(1, 4) for letter in LETTERS} | dict(
        zip(first, own, strict=True)
    )
    if len(own) > 1 and own[0] == own[-1] and coin_flip(d):
        first[-1] = first[0]
    terms, operands = ["".join(first)], [x]
    for _ in range(pick(d, 0, 1, 1, 1, 2)):
        letters = dict.fromkeys(d.rng.choices([*first, *first, *LETTERS], k=d.rng.randint(1, 3)))
        lead = (pick(d, n, n, n, 1) for n in batch or ())
        operands.append(factor(d, x, (*lead, *(extents[letter] for letter in letters))))
        terms.append("".join(letters))
    used = sorted(set("".join(terms)))
    kept = "".join(d.rng.sample(used, d.rng.randint(0, min(len(used), 3))))
    comma, arrow = (", ", " -> ") if coin_flip(d, 0.2) else (",", "->")
    output = arrow + dots + kept if coin_flip(d, 0.8) else ""
    return call(*operands, equation=comma.join(dots + term for term in terms) + output)


def determinant(x: Array, **_: Any) -> Array:
    require(x.size, "the matrices are empty")
    return np.asarray(np.linalg.det(x))


def draw_determinant(d: Draft) -> Call:
    order, batch = d.rng.randint(1, 4), d.shape(d.rng.randint(0, 2))
    return call(d.tensor_of_type(d.dtype(allowed(d, "Det")), (*batch, order, order)))


def gemm_terms(args: Sequence[Array], result: Array) -> int:
    return args[0].size // max(len(result), 1) + 2


OPERATORS = [
    layer(
        "MatMul",
        lambda a, b, **_: np.matmul(a, b),
        draw_matmul,
        Accuracy.ARITHMETIC,
        terms=lambda args, result: args[0].shape[-1],
        frequency=2,
    ),
    layer(
        "Gemm",
        gemm,
        draw_gemm,
        Accuracy.ARITHMETIC,
        documented={"`alpha` and `beta` are whole numbers for integers": scales_suit_dtype},
        terms=gemm_terms,
        frequency=1.5,
    ),
    layer(
        "Einsum",
        einsum,
        draw_einsum,
        Accuracy.ARITHMETIC,
        magnitude=einsum_magnitude,
        terms=lambda args, result: len(args),
    ),
    layer(
        "Det",
        determinant,
        draw_determinant,
        reach=Reach.WHOLE,
        magnitude=lambda x, **_: np.linalg.norm(x, axis=-1).prod(-1),
        terms=lambda args, result: math.prod(args[0].shape[-2:]),
        frequency=0.3,
    ),
]
