"""Layers that divide each element by a norm of it and its neighbours."""

from typing import Any

import numpy as np

from relayfuzz.frontends.onnx.operators.layers.parameters import (
    data,
    pick,
)
from relayfuzz.frontends.onnx.operators.layers.recording import is_in_range, layer, sizes
from relayfuzz.operators.axes import checked_axis
from relayfuzz.operators.draft import (
    NOT_SCALAR,
    Call,
    Draft,
    axis_of,
    call,
    maybe,
)
from relayfuzz.operators.images.windows import Window, slide
from relayfuzz.program.tensors import Array, require


def powers_along(x: Array, *, axis: int, p: int, **_: Any) -> Array:
    require(p in (1, 2), "p must be 1 or 2")
    return np.asarray((np.abs(x) ** p).sum(checked_axis(axis, x.ndim), keepdims=True))


def draw_lp_norm(d: Draft) -> Call:
    x = data(d, "LpNormalization", NOT_SCALAR)
    return call(x, axis=maybe(d, axis_of(d, x.rank)), p=pick(d, None, 1, 2))


def neighbouring_squares(x: Array, *, size: int, **_: Any) -> Array:
    """Return the sum of the squares over `size` channels. Of an even number, more follow."""
    require(size > 0, "size must be positive")
    rows = np.moveaxis(np.square(x).reshape(*x.shape[:2], -1), 1, -1)
    totals = slide(rows, [Window(size, 1, 1, (size - 1) // 2, size // 2)]).sum(-1)
    return np.asarray(np.moveaxis(totals, -1, 1).reshape(x.shape))


def lrn(x: Array, *, size: int, alpha: float, beta: float, bias: float, **_: Any) -> Array:
    return np.asarray(x / (bias + alpha / size * neighbouring_squares(x, size=size)) ** beta)


def draw_lrn(d: Draft) -> Call:
    return call(
        data(d, "LRN", [pick(d, 3, 4, 4, 4, 4)]),
        size=pick(d, 1, 2, 3, 3, 4, 5),
        alpha=maybe(d, pick(d, 0.05, 0.5), 0.8),
        beta=maybe(d, pick(d, 0.5, 1.0, 0.6)),
        bias=maybe(d, pick(d, 2.0, 0.5)),
    )


OPERATORS = [
    layer(
        "LpNormalization",
        lambda x, **attrs: x / powers_along(x, **attrs) ** (1 / attrs["p"]),
        draw_lp_norm,
        stable=lambda x, **attrs: is_in_range(powers_along(sizes(x), **attrs), x.dtype),
        terms=lambda args, result: max(result.shape),
        frequency=0.5,
    ),
    layer(
        "LRN",
        lrn,
        draw_lrn,
        stable=lambda x, **attrs: is_in_range(1 + neighbouring_squares(sizes(x), **attrs), x.dtype),
        terms=lambda args, result: 32,
        frequency=0.6,
    ),
]
