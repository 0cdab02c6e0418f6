"""Matrix products, and the other layers that apply weights along an axis."""

import math
from collections.abc import Callable, Sequence
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from relayfuzz.frontends.native.operators.attributes import (
    Dtype,
    Int,
    Natural,
    Positive,
    align_to_axis,
)
from relayfuzz.operators.draft import (
    NOT_SCALAR,
    Call,
    Draft,
    Draw,
    Tensor,
    axis_of,
    call,
    coin_flip,
    maybe,
)
from relayfuzz.operators.record import SAME, Accuracy, Dynamic, Operator, Reach
from relayfuzz.operators.relax import (
    Operand,
    counterpart,
    relax_call,
)
from relayfuzz.operators.spelling import Code
from relayfuzz.program.tensors import (
    BFLOAT16,
    FLOATS,
    NUMBERS,
    Array,
    Shape,
    extremes,
    is_float,
    require,
    require_size,
)

Equation = Annotated[str, Field(pattern=r"^[a-z]+(,[a-z]+){0,3}->[a-z]*$")]

WIDER = {"int8": "int32", "uint8": "int32", "int16": "int32", "float16": "float32"}
WIDER[BFLOAT16] = "float32"


def to_accumulator(x: Array, out_dtype: str | None) -> Array:
    """Return `x` in the dtype that the products are summed in."""
    if not out_dtype or x.dtype == "float64":
        return x
    require(np.can_cast(x.dtype, out_dtype), f"out_dtype {out_dtype} cannot hold {x.dtype}")
    return x.astype(out_dtype)


def draw_out_dtype(d: Draft, x: Tensor) -> Any:
    return maybe(d, WIDER.get(x.dtype), 0.7)


def draw_weights(d: Draft, x: Tensor, shape: Shape) -> Tensor:
    """Draw weights for `x`, most often as constants, as in a trained model.

    They are small, so that the sums stay in range.
    """
    draw = d.weights if coin_flip(d, 0.7) else d.tensor_of_type
    return draw(x.dtype, shape, (-1, 1) if x.dtype in FLOATS else (-3, 3))


def multiply_matrices(a: Array, b: Array, out_dtype: str | None) -> Array:
    require(a.shape[-1] == b.shape[-2], f"the inner extents {a.shape[-1]}, {b.shape[-2]} differ")
    require_size([*np.broadcast_shapes(a.shape[:-2], b.shape[:-2]), a.shape[-2], b.shape[-1]])
    return np.asarray(to_accumulator(a, out_dtype) @ to_accumulator(b, out_dtype))


def dense(
    x: Array, weight: Array, *, units: Positive | None = None, out_dtype: Dtype | None = None
) -> Array:
    require(x.ndim == weight.ndim == 2, "both arguments must be matrices")
    require(units in (None, len(weight)), "units is not the number of rows of the weight")
    return multiply_matrices(x, weight.T, out_dtype)


def draw_dense(d: Draft) -> Call:
    x = d.tensor(NUMBERS, [2])
    units = d.rng.choice([1, 2, 3, 4, 8, 16, 17])
    weight = draw_weights(d, x, (units, x.shape[1]))
    return call(x, weight, units=maybe(d, units), out_dtype=draw_out_dtype(d, x))


def relax_matmul(
    a: Operand, b: Operand, *, out_dtype: str | None, transpose_a: bool, transpose_b: bool
) -> Code:
    def orient(x: Operand, transposed: bool) -> Code:
        axes = [*range(x.ndim - 2), x.ndim - 1, x.ndim - 2]
        return relax_call("permute_dims", x, axes=axes) if transposed else x

    return relax_call("matmul", orient(a, transpose_a), orient(b, transpose_b), out_dtype=out_dtype)


def matmul_with_transposes(name: str, rank: int, b_by_default: bool) -> Operator:
    def meaning(
        a: Array,
        b: Array,
        *,
        out_dtype: Dtype | None = None,
        transpose_a: bool = False,
        transpose_b: bool = b_by_default,
    ) -> Array:
        require(a.ndim == b.ndim == rank, f"both arguments must have rank {rank}")
        return multiply_matrices(a.mT if transpose_a else a, b.mT if transpose_b else b, out_dtype)

    def draw(d: Draft) -> Call:
        a = d.tensor(NUMBERS, [rank])
        flip_a, flip_b = coin_flip(d, 0.3), coin_flip(d)
        matrix = (a.shape[-2 if flip_a else -1], *d.shape(1))
        batch = tuple(1 if coin_flip(d, 0.2) else extent for extent in a.shape[:-2])
        b = draw_weights(d, a, batch + (matrix[::-1] if flip_b else matrix))
        return call(a, b, transpose_a=flip_a, transpose_b=flip_b, out_dtype=draw_out_dtype(d, a))

    return matrix_product(name, meaning, draw, relax=relax_matmul)


def matrix_product(name: str, meaning: Callable[..., Any], draw: Draw, **more: Any) -> Operator:
    def terms(args: Sequence[Array], result: Array) -> int:
        return int(max(args[0].shape[-2:]))

    return Operator(
        name=name,
        dtypes=NUMBERS,
        argument_dtypes=(SAME, SAME),
        meaning=meaning,
        draw=draw,
        accuracy=Accuracy.ARITHMETIC,
        reach=Reach.TRACED,
        terms=terms,
        dtype_attribute="out_dtype",
        **more,
    )


def bias_add(x: Array, bias: Array, *, axis: Int = 1) -> Any:
    return x + align_to_axis(bias, x, axis)


def draw_bias_add(d: Draft) -> Call:
    x = d.tensor(NUMBERS, NOT_SCALAR)
    axis = axis_of(d, x.rank)
    return call(x, draw_weights(d, x, (x.shape[axis],)), axis=axis)


def relax_bias_add(x: Operand, bias: Operand, *, axis: int) -> Code:
    trailing = list(range(1, x.ndim - axis % x.ndim))
    aligned = relax_call("expand_dims", bias, axis=trailing) if trailing else bias
    return relax_call("add", x, aligned)


def prelu(x: Array, alpha: Array, *, axis: Natural = 1) -> Array:
    return np.where(x > 0, x, x * align_to_axis(alpha, x, axis))


def draw_prelu(d: Draft) -> Call:
    x = d.tensor(FLOATS, NOT_SCALAR)
    axis = d.rng.randrange(x.rank)
    return call(x, draw_weights(d, x, (x.shape[axis],)), axis=axis)


def einsum(*xs: Array, equation: Equation) -> Array:
    extents: dict[str, int] = {}
    for letters, x in zip(equation.partition("-")[0].split(","), xs, strict=True):
        for letter, extent in zip(letters, x.shape, strict=True):
            require(extents.setdefault(letter, extent) == extent, f"{letter} has two extents")
    require_size(list(extents.values()))
    return np.asarray(np.einsum(equation, *xs))


def products_fit(xs: Sequence[Array]) -> bool:
    """Return whether every product and sum of the factors fits the dtype, in any grouping."""
    bound = math.prod(max(np.abs(x).sum(dtype="float64"), 1) for x in xs)
    return bool(bound < extremes(xs[0].dtype.name)[1])


def draw_einsum(d: Draft) -> Call:
    x = d.tensor(NUMBERS, range(1, 5))
    extents = dict(zip("abcd", x.shape, strict=False)) | {"z": d.rng.randint(1, 4)}
    letters = list(extents)
    others = [d.rng.choices(letters, k=d.rng.randint(1, 3)) for _ in range(d.rng.randint(0, 2))]
    terms = ["".join(term) for term in [letters[: x.rank], *others]]
    used = sorted(set("".join(terms)))
    kept = "".join(d.rng.sample(used, d.rng.randint(0, len(used))))
    ys = [draw_weights(d, x, tuple(extents[letter] for letter in term)) for term in others]
    return call(x, *ys, equation=f"{','.join(terms)}->{kept}")


OPERATORS = [
    matrix_product(
        "nn.dense",
        dense,
        draw_dense,
        relax=lambda x, w, *, units, out_dtype: relax_call("linear", x, w, out_dtype=out_dtype),
        takes_dynamic=Dynamic.BATCH,
    ),
    matmul_with_transposes("nn.matmul", rank=2, b_by_default=False),
    matmul_with_transposes("nn.batch_matmul", rank=3, b_by_default=True),
    Operator(
        name="nn.bias_add",
        dtypes=NUMBERS,
        argument_dtypes=(SAME, SAME),
        meaning=bias_add,
        draw=draw_bias_add,
        accuracy=Accuracy.ARITHMETIC,
        reach=Reach.TRACED,
        terms=lambda args, result: 2,
        relax=relax_bias_add,
        takes_dynamic=Dynamic.INPUT_AXES,
    ),
    Operator(
        name="nn.prelu",
        dtypes=FLOATS,
        argument_dtypes=(SAME, SAME),
        meaning=prelu,
        draw=draw_prelu,
        accuracy=Accuracy.ROUNDED,
        reach=Reach.WHOLE,
        terms=lambda args, result: 1,
        relax=counterpart("nn.prelu", "axis"),
        frequency=0.5,
    ),
    Operator(
        name="einsum",
        dtypes=NUMBERS,
        takes_list=True,
        meaning=einsum,
        stable=lambda *xs, equation: not is_float(xs[0]) or products_fit(xs),
        draw=draw_einsum,
        accuracy=Accuracy.ARITHMETIC,
        reach=Reach.TRACED,
        terms=lambda args, result: min(
            math.prod(x.size for x in args) // max(result.size, 1), 4 * max(x.size for x in args)
        ),
        relax=lambda *xs, equation: relax_call("einsum", xs, equation),
        frequency=0.5,
    ),
]
