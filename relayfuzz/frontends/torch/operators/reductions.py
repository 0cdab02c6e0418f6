"""Operators that reduce or accumulate along some dims."""

from typing import Any

import numpy as np

from relayfuzz.frontends.torch.operators.attributes import as_list
from relayfuzz.frontends.torch.operators.eager import eager
from relayfuzz.frontends.torch.operators.operands import (
    ANY,
    INTEGERS,
    NUMBERS,
    REALS,
    dim_of,
    dims_of,
    operand,
    pick,
    rarely,
)
from relayfuzz.operators.draft import (
    NOT_SCALAR,
    Call,
    Draft,
    Tensor,
    axes_of,
    call,
    coin_flip,
    maybe,
)
from relayfuzz.operators.numerics import exponent_room, exponent_sizes, reduced_terms
from relayfuzz.operators.record import Accuracy, Operator, Reach
from relayfuzz.program.tensors import BOOL, FLOATS, Array, Dtypes, extremes, require

SUMMED = BOOL + INTEGERS + REALS


def draw_dims(d: Draft, x: Tensor, *, several: bool = True, whole: float = 0.15) -> dict[str, Any]:
    """Draw `dim` and `keepdim` or, with the chance `whole`, neither."""
    if coin_flip(d, whole):
        return {}
    return {"dim": dims_of(d, x) if several else dim_of(d, x), "keepdim": maybe(d, True)}


def draw_accumulator(d: Draft, x: Tensor) -> str | None:
    dtype: str | None = rarely(d, *REALS) if x.dtype in FLOATS else rarely(d, "float32", "int32")
    return dtype


def reduction(
    name: str,
    dtypes: Dtypes,
    accuracy: Accuracy = Accuracy.EXACT,
    reach: Reach = Reach.TRACED,
    *,
    several: bool = True,
    whole: float = 0.15,
    typed: bool = False,
    choices: dict[str, tuple[Any, ...]] | None = None,
    **more: Any,
) -> Operator:
    """Return the record of a reduction that may take `several` dims and, if `typed`, a dtype.

    A draw sets at most one of the keywords in `choices`.
    """

    def draw(d: Draft) -> Call:
        x = operand(d, dtypes, NOT_SCALAR if coin_flip(d, 0.95) else [0])
        attrs = draw_dims(d, x, several=several, whole=whole)
        if choices:
            keyword = pick(d, *choices)
            attrs[keyword] = maybe(d, pick(d, *choices[keyword]))
        return call(x, **attrs, dtype=draw_accumulator(d, x) if typed else None)

    keywords = " ".join(["dim keepdim", "dtype" * typed, *(choices or ())])
    return eager(name, keywords, draw, accuracy, reach, terms=reduced_terms, **more)


def sum_fits(x: Array, *, dtype: str | None = None, **_: Any) -> Any:
    """Return whether the sum fits an integer `dtype`.

    The reference finds overflow by summing floats, which such a `dtype` would undo.
    """
    return dtype not in INTEGERS or np.abs(x.astype("float64")).sum() <= extremes(dtype or "")[1]


def products_fit(x: Array, *, dim: Any = None, dtype: str | None = None, **attrs: Any) -> Any:
    """Return where every partial product fits the dtype, in any order of multiplication."""
    axis = None if dim is None or not x.ndim else tuple(as_list(dim))
    total = exponent_sizes(x).sum(axis, keepdims=bool(attrs.get("keepdim")))
    dtype = dtype or (x.dtype.name if x.dtype.kind == "f" else "int64")
    return total < exponent_room(dtype)


def dispersion(name: str) -> Operator:
    choices: dict[str, tuple[Any, ...]] = {"unbiased": (True, False), "correction": (0, 1, 2)}
    return reduction(
        name,
        REALS,
        Accuracy.ROUNDED,
        choices=choices,
        family="variance",
        subtracts_mean=True,
        frequency=0.6,
    )


def norm(name: str, keyword: str) -> Operator:
    def draw(d: Draft) -> Call:
        x = operand(d, REALS, NOT_SCALAR)
        order = {keyword: maybe(d, pick(d, 1, 2, 3, 0.5, float("inf"), float("-inf")))}
        return call(x, **draw_dims(d, x), **order, dtype=rarely(d, "float64"))

    def check(x: Array, *, dtype: str | None = None, **_: Any) -> None:
        """Refuse a narrow `dtype`: the reference widens `x`, and PyTorch will not narrow it."""
        require(dtype in (None, "float64"), "dtype can only be float64")

    def stable(x: Array, **attrs: Any) -> Any:
        """Return False for the order 0, which counts nonzero elements, as rounding may decide."""
        return np.asarray(attrs.get(keyword) != 0)

    return eager(
        name,
        f"dim keepdim dtype {keyword}",
        draw,
        Accuracy.APPROXIMATE,
        check=check,
        stable=stable,
        terms=reduced_terms,
        family="norm",
    )


def draw_frobenius_norm(d: Draft) -> Call:
    x = operand(d, REALS, NOT_SCALAR)
    return call(x, dim=axes_of(d, x.rank)[:2], keepdim=maybe(d, True))


def draw_cumsum(d: Draft) -> Call:
    return call(x := operand(d, SUMMED), dim=dim_of(d, x), dtype=draw_accumulator(d, x))


OPERATORS = [
    reduction("torch.sum", SUMMED, Accuracy.ARITHMETIC, typed=True, defined=sum_fits, family="sum"),
    reduction(
        "torch.prod",
        SUMMED,
        Accuracy.ARITHMETIC,
        several=False,
        typed=True,
        stable=products_fit,
        defined=lambda x, **attrs: attrs.get("dtype") not in INTEGERS or products_fit(x, **attrs),
        family="sum",
    ),
    reduction("torch.mean", REALS, Accuracy.ROUNDED, typed=True),
    reduction("torch.logsumexp", SUMMED, Accuracy.APPROXIMATE, whole=0, frequency=0.6),
    # Of equal extremes, PyTorch promises the first.
    reduction("torch.max", ANY, several=False, family="max"),
    reduction("torch.min", ANY, several=False, family="max"),
    reduction("torch.amax", ANY, family="max", frequency=0.5),
    reduction("torch.amin", ANY, family="max", frequency=0.5),
    reduction(
        "torch.argmax", NUMBERS, reach=Reach.WHOLE, several=False, family="argmax", frequency=0.5
    ),
    reduction(
        "torch.argmin", NUMBERS, reach=Reach.WHOLE, several=False, family="argmax", frequency=0.5
    ),
    reduction("torch.all", BOOL + INTEGERS, reach=Reach.WHOLE, family="all", frequency=0.4),
    reduction("torch.any", BOOL + INTEGERS, reach=Reach.WHOLE, family="all", frequency=0.4),
    dispersion("torch.var"),
    dispersion("torch.std"),
    dispersion("torch.var_mean"),
    norm("torch.norm", "p"),
    norm("torch.linalg.vector_norm", "ord"),
    eager(
        "torch.frobenius_norm", "dim keepdim", draw_frobenius_norm, Accuracy.ROUNDED, frequency=0.3
    ),
    eager("torch.cumsum", "dim dtype", draw_cumsum, Accuracy.ARITHMETIC, defined=sum_fits),
]
