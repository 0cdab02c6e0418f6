"""Sorting, and searching what is sorted."""

from typing import Any

import numpy as np

from relayfuzz.frontends.torch.operators.eager import eager
from relayfuzz.frontends.torch.operators.operands import INTEGERS, REALS, dim_of, operand, rarely
from relayfuzz.operators.draft import NOT_SCALAR, Call, Draft, Tensor, call, coin_flip, maybe
from relayfuzz.operators.numerics import is_sorted, untied_places
from relayfuzz.operators.record import Reach
from relayfuzz.program.tensors import Array

ORDERED = INTEGERS + REALS


def draw_sort(d: Draft) -> Call:
    x = operand(d, ORDERED, NOT_SCALAR)
    dim = maybe(d, dim_of(d, x), 0.8)
    return call(x, dim=dim, descending=maybe(d, True), stable=rarely(d, True))


def draw_topk(d: Draft) -> Call:
    x = operand(d, ORDERED, NOT_SCALAR)
    dim = dim_of(d, x)
    return call(x, k=d.rng.randint(1, max(x.shape[dim], 1)), dim=dim, largest=maybe(d, False, 0.3))


def untied(x: Array, *, dim: int = -1, descending: bool = False, stable: bool = False) -> Any:
    """Return the positions with no tie, as only a stable sort specifies the order of equals."""
    if stable or not x.ndim:
        return np.ones(x.shape, bool)
    return untied_places(x, dim, ascending=not descending)


def top_untied(x: Array, *, k: int, dim: int = -1, largest: bool = True) -> Any:
    return not x.ndim or untied(x, dim=dim, descending=largest).take(range(k), dim)


def draw_boundaries(d: Draft, x: Tensor, *leading: int) -> Tensor:
    count = d.rng.randint(1, 5)
    rows = [sorted(d.rng.choices(range(5), k=count)) for _ in np.ndindex(*leading)]
    return d.constant(np.reshape(rows, (*leading, count)), x.dtype)


def draw_searchsorted(d: Draft) -> Call:
    x = operand(d, ORDERED, NOT_SCALAR)
    edges = draw_boundaries(d, x, *(x.shape[:-1] if coin_flip(d) else ()))
    side: dict[str, Any] = {"right": maybe(d, True)} if coin_flip(d, 0.8) else {"side": "right"}
    return call(edges, x, out_int32=rarely(d, True), **side)


def draw_bucketize(d: Draft) -> Call:
    x = operand(d, ORDERED)
    edges = d.constant(sorted(d.rng.sample(range(5), d.rng.randint(1, 5))), x.dtype)
    return call(x, edges, out_int32=rarely(d, True), right=maybe(d, True))


OPERATORS = [
    eager("torch.sort", "dim descending stable", draw_sort, reach=Reach.WHOLE, defined=untied),
    eager(
        "torch.argsort",
        "dim descending stable",
        draw_sort,
        reach=Reach.WHOLE,
        defined=untied,
        frequency=0.5,
    ),
    eager("torch.topk", "k dim largest", draw_topk, reach=Reach.WHOLE, defined=top_untied),
    eager(
        "torch.searchsorted",
        "out_int32 right side",
        draw_searchsorted,
        reach=Reach.WHOLE,
        tensors=2,
        defined=lambda edges, x, **_: is_sorted(edges),
        family="searchsorted",
        frequency=0.5,
    ),
    eager(
        "torch.bucketize",
        "out_int32 right",
        draw_bucketize,
        reach=Reach.WHOLE,
        tensors=2,
        defined=lambda x, edges, **_: is_sorted(edges) and np.unique(edges).size == edges.size,
        family="searchsorted",
        frequency=0.4,
    ),
]
