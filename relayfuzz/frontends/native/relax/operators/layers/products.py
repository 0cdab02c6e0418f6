"""Matrix products, outer products and Einstein sums."""

from collections import Counter
from collections.abc import Sequence
from string import ascii_uppercase
from typing import Annotated

import numpy as np
from pydantic import Field

from relayfuzz.frontends.native.operators import matmul as relay
from relayfuzz.frontends.native.operators.attributes import Dtype
from relayfuzz.frontends.native.operators.matmul import WIDER, draw_out_dtype, draw_weights
from relayfuzz.frontends.native.relax.sharing import own, shared
from relayfuzz.operators.draft import Call, Draft, call, coin_flip
from relayfuzz.operators.record import SAME, Accuracy, Reach
from relayfuzz.program.tensors import NUMBERS, Array, is_float, require, require_size

TERM = r"[a-z]*(\.\.\.)?[a-z]*"
Subscripts = Annotated[str, Field(pattern=rf"^{TERM}(,{TERM}){{0,3}}(->{TERM})?$")]

MIXES_WITH = {"int8": "uint8", "uint8": "int8", "int16": "int8", "float16": "float32"}
"""For a dtype, another that a product may take with it if it names a wider result."""


def matmul(a: Array, b: Array, *, out_dtype: Dtype | None = None) -> Array:
    """Return the product. A vector counts as a row on the left, and as a column on the right."""
    require(a.ndim and b.ndim, "neither argument may be a scalar")
    require(a.dtype == b.dtype or out_dtype, "the dtypes differ; give out_dtype")
    require(is_float(a) == is_float(b), "one argument is of floats and the other is not")
    rows, columns = np.atleast_2d(a), b[:, None] if b.ndim == 1 else b
    added = [axis for axis, x in ((-2, a), (-1, b)) if x.ndim == 1]
    return relay.multiply_matrices(rows, columns, out_dtype).squeeze(tuple(added))


def draw_matmul(d: Draft) -> Call:
    a = d.tensor(NUMBERS, d.rng.choice([[2], [2, 3], range(1, 6)]))
    rank = d.rng.choice([1, 2, 2, 2, 2, a.rank, a.rank, 3, 4])
    batch = (*d.shape(max(rank - max(a.rank, 2), 0)), *a.shape[-max(rank, 2) : -2])
    batch = tuple(d.rng.choice([n, n, n, 1 if n > 1 else 2]) for n in batch)
    shape = (*batch, a.shape[-1], *d.shape(1)) if rank > 1 else a.shape[-1:]
    if a.dtype in MIXES_WITH and coin_flip(d, 0.15):
        return call(a, d.weights(MIXES_WITH[a.dtype], shape, (0, 3)), out_dtype=WIDER[a.dtype])
    if a.rank > 1 and coin_flip(d, 0.15):
        left = draw_weights(d, a, (*d.shape(d.rng.randint(0, 1)), a.shape[-2]))
        return call(left, a, out_dtype=draw_out_dtype(d, a))
    return call(a, draw_weights(d, a, shape), out_dtype=draw_out_dtype(d, a))


def outer(a: Array, b: Array) -> Array:
    require(a.ndim == b.ndim == 1, "both arguments must be vectors")
    require_size([a.size, b.size])
    return np.outer(a, b)


def draw_outer(d: Draft) -> Call:
    a = d.tensor(NUMBERS, [1])
    return call(a, d.tensor((a.dtype,), [1]))


def explicit_equation(subscripts: str, ranks: Sequence[int]) -> str:
    """Return the equation with its result written out, and capitals in place of each ellipsis."""
    given, arrow, result = subscripts.partition("->")
    terms = given.split(",")
    require(len(terms) == len(ranks), "it needs one term for each argument")
    widths = [rank - len(term.replace("...", "")) for term, rank in zip(terms, ranks, strict=True)]
    batch = ascii_uppercase[: max(*widths, 0)]
    if not arrow:
        once = [letter for letter, count in Counter(given).items() if count == 1]
        result = "..." + "".join(sorted(filter(str.isalpha, once)))
    require("..." in result or not batch, "the result needs an ellipsis too")
    pairs = zip(terms, widths, strict=True)
    terms = [term.replace("...", batch[len(batch) - width :]) for term, width in pairs]
    return f"{','.join(terms)}->{result.replace('...', batch)}"


def einsum(*xs: Array, subscripts: Subscripts) -> Array:
    return relay.einsum(*xs, equation=explicit_equation(subscripts, [x.ndim for x in xs]))


def draw_einsum(d: Draft) -> Call:
    drawn = relay.draw_einsum(d)
    terms, result = drawn.attrs["equation"].split("->")
    subscripts = f"{terms}->{result}" if coin_flip(d, 0.8) else terms
    if "a" in result and all(t.count("a") < 2 for t in terms.split(",")) and coin_flip(d, 0.4):
        subscripts = subscripts.replace("a", "...")
    return call(*drawn.args, subscripts=subscripts)


PRODUCT = {"dtypes": NUMBERS, "accuracy": Accuracy.ARITHMETIC, "reach": Reach.TRACED}

OPERATORS = [
    own(
        "matmul",
        argument_dtypes=(SAME, NUMBERS),
        meaning=matmul,
        draw=draw_matmul,
        terms=lambda args, result: args[0].shape[-1],
        dtype_attribute="out_dtype",
        frequency=3,
        **PRODUCT,
    ),
    own(
        "outer",
        argument_dtypes=(SAME, SAME),
        meaning=outer,
        draw=draw_outer,
        terms=lambda args, result: 1,
        frequency=0.3,
        **PRODUCT,
    ),
    shared(
        "einsum",
        renamed={"equation": "subscripts"},
        meaning=einsum,
        draw=draw_einsum,
    ),
]
