"""Operators that create, select, accumulate or normalise."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from relayfuzz.frontends.torch.operators.attributes import as_list
from relayfuzz.frontends.torch.operators.creation import constant_fill, size_query
from relayfuzz.frontends.torch.operators.eager import F, broadcast, eager, relax_only, template
from relayfuzz.frontends.torch.operators.normalisation import draw_layer_norm
from relayfuzz.frontends.torch.operators.operands import (
    ANY,
    NUMBERS,
    REALS,
    dim_of,
    operand,
    pick,
    rarely,
)
from relayfuzz.frontends.torch.operators.reductions import SUMMED, draw_dims, products_fit
from relayfuzz.frontends.torch.operators.resampling import SAMPLED
from relayfuzz.frontends.torch.operators.rules import ONE_DTYPE
from relayfuzz.frontends.torch.operators.shapes import draw_permute, draw_reshape
from relayfuzz.frontends.torch.operators.sorting import ORDERED
from relayfuzz.operators.draft import (
    NOT_SCALAR,
    Call,
    Draft,
    Draw,
    call,
    maybe,
    shape_of_size,
    with_extent,
)
from relayfuzz.operators.numerics import layer_terms
from relayfuzz.operators.record import Accuracy, Operator, Reach
from relayfuzz.operators.spelling import literal
from relayfuzz.program.graph import Attrs
from relayfuzz.program.tensors import Array, require


def variadic(method: str, keyword: str, draw: Draw) -> Operator:
    """Return the record of a method that takes the items of `keyword` as separate arguments."""

    def spell(args: Sequence[str], attrs: Attrs) -> str:
        return f"{args[0]}.{method}({', '.join(map(literal, as_list(attrs[keyword])))})"

    return eager(f"torch.Tensor.{method}", keyword, draw, spell=spell, frequency=0.5)


def draw_diagonal(d: Draft) -> Call:
    x = operand(d, ANY, range(2, 6))
    dim1, dim2 = (dim - pick(d, 0, 0, x.rank) for dim in d.rng.sample(range(x.rank), 2))
    offset = d.rng.randint(1 - max(x.shape[dim1], 1), max(x.shape[dim2], 1) - 1)
    return call(x, offset=maybe(d, offset), dim1=dim1, dim2=dim2)


def draw_slice_scatter(d: Draft) -> Call:
    x = operand(d, ANY, NOT_SCALAR)
    extent = x.shape[dim := dim_of(d, x)]
    first = d.rng.randrange(max(extent, 1))
    start, step = pick(d, None, first, first, first - extent), rarely(d, 2, 3)
    end = maybe(d, d.rng.randint(first + 1, extent + 1))
    shape = with_extent(x.shape, dim, len(range(extent)[start:end:step]))
    return call(x, d.tensor_of_type(x.dtype, shape), dim=dim, start=start, end=end, step=step)


def draw_masked_scatter(d: Draft) -> Call:
    x = operand(d, ANY, NOT_SCALAR)
    mask = d.tensor_of_type("bool", x.shape[d.rng.randrange(x.rank) :])
    return call(x, mask, d.tensor_of_type(x.dtype, pick(d, x.shape, (x.size,))))


def draw_as_strided(d: Draft) -> Call:
    x = operand(d, ANY, NOT_SCALAR)
    size = shape_of_size(d, x.size, d.rng.randint(1, 3))
    return call(x, size=size, stride=tuple(math.prod(size[i + 1 :]) for i in range(len(size))))


def draw_median(d: Draft) -> Call:
    x = operand(d, ORDERED, NOT_SCALAR)
    return call(x, **draw_dims(d, x, several=False))


def median_defined(x: Array, *, dim: int | None = None, keepdim: bool | None = None) -> Any:
    """Return where the result is defined: the value always, and its index if none equals it."""
    if dim is None or not x.ndim:
        return np.True_
    median = np.sort(x, dim).take([(x.shape[dim] - 1) // 2], dim)
    return np.True_, (x == median).sum(dim, keepdims=bool(keepdim)) == 1


def draw_embedding(d: Draft) -> Call:
    table = d.weights("float32", d.shape(2))
    return call(d.tensor(("int64",), range(4), (0, max(table.shape[0] - 1, 0))), table)


def draw_outer(d: Draft) -> Call:
    return call(x := operand(d, NUMBERS, [1]), d.tensor_of_type(x.dtype, d.shape(1)))


def draw_eye(d: Draft) -> Call:
    n, m = d.shape(2)
    return call(n=n, m=maybe(d, m), dtype=maybe(d, d.dtype(ANY), 0.3))


def draw_rms_norm(d: Draft) -> Call:
    drawn = draw_layer_norm(d)
    return call(*drawn.args[:2], **{"eps": 1e-5, **drawn.attrs})


def draw_affine_grid(d: Draft) -> Call:
    batch, rows, columns = (d.rng.randint(low, 4) for low in (1, 2, 2))
    theta = d.tensor_of_type(*SAMPLED, (batch, 2, 3), (-2, 2))
    return call(theta, size=(batch, 1, rows, columns), align_corners=pick(d, True, True, False))


OPERATORS = relax_only(
    [
        variadic("reshape", "shape", draw_reshape),
        variadic("permute", "dims", draw_permute),
        size_query(
            "torch.Tensor.shape",
            "dim",
            lambda d: call(x := operand(d, NUMBERS, NOT_SCALAR), dim=dim_of(d, x)),
            "{0}.reshape({0}.shape[{dim}], -1)",
        ),
        eager("torch.diagonal", "offset dim1 dim2", draw_diagonal, frequency=0.6),
        eager(
            "torch.slice_scatter",
            "dim start end step",
            draw_slice_scatter,
            tensors=2,
            documented=ONE_DTYPE,
            frequency=0.6,
        ),
        eager(
            "torch.masked_scatter",
            "",
            draw_masked_scatter,
            reach=Reach.WHOLE,
            tensors=3,
            largest=lambda x, mask, source: broadcast(x, mask),
            frequency=0.3,
        ),
        # The strides count in storage, which only a fresh, flat copy pins down.
        eager(
            "torch.as_strided",
            "size stride",
            draw_as_strided,
            spell=template("torch.as_strided({0}.flatten().clone(), {size}, {stride})"),
            frequency=0.2,
        ),
        eager(
            "torch.median",
            "dim keepdim",
            draw_median,
            reach=Reach.WHOLE,
            defined=median_defined,
            frequency=0.5,
        ),
        eager(
            "torch.cumprod",
            "dim",
            lambda d: call(x := operand(d, SUMMED), dim=dim_of(d, x)),
            Accuracy.ARITHMETIC,
            stable=lambda x, dim: products_fit(x, dim=dim, keepdim=True),
            frequency=0.5,
        ),
        eager(
            "torch.outer",
            "",
            draw_outer,
            Accuracy.ARITHMETIC,
            tensors=2,
            largest=lambda x, y: [x.size, y.size],
            terms=lambda args, result: 1,
            frequency=0.4,
        ),
        # Unlike that of F.embedding, its table is drawn as a constant, which a layer can hold.
        eager(
            "torch.nn.Embedding",
            "",
            draw_embedding,
            tensors=2,
            spell=template("F.embedding({0}, {1})"),
            largest=lambda index, table: [index.size, *table.shape[1:]],
            frequency=0.4,
        ),
        constant_fill("torch.fill", "value", 1, family=""),
        eager(
            "torch.eye",
            "n m dtype",
            draw_eye,
            reach=Reach.WHOLE,
            tensors=0,
            largest=lambda n, m=None, **_: [n, n if m is None else m],
            frequency=0.2,
        ),
        eager(
            "torch.hamming_window",
            "window_length periodic",
            lambda d: call(window_length=d.rng.randint(1, 9), periodic=maybe(d, False)),
            Accuracy.APPROXIMATE,
            Reach.WHOLE,
            tensors=0,
            terms=lambda args, result: 32,
            frequency=0.15,
        ),
        eager(
            f"{F}.rms_norm",
            "normalized_shape eps",
            draw_rms_norm,
            Accuracy.APPROXIMATE,
            named="weight",
            check=lambda *_, eps=None, **attrs: require(eps, "give eps, as its default varies"),
            documented=ONE_DTYPE,
            precision="float32",
            terms=layer_terms,
        ),
        eager(
            f"{F}.normalize",
            "p dim",
            lambda d: call(x := operand(d, REALS, NOT_SCALAR), dim=dim_of(d, x), p=rarely(d, 1, 3)),
            Accuracy.APPROXIMATE,
            check=lambda x, p=2, **_: require(p >= 1, "p must be at least 1"),
            frequency=0.5,
        ),
        eager(
            f"{F}.affine_grid",
            "size align_corners",
            draw_affine_grid,
            Accuracy.APPROXIMATE,
            Reach.WHOLE,
            largest=lambda theta, size, **_: as_list(size),
            terms=lambda args, result: 32,
            precision="float32",
            frequency=0.2,
        ),
    ]
)
