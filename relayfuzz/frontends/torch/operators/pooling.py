"""Pooling over fixed and adaptive windows."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from relayfuzz.frontends.torch.operators.attributes import as_list
from relayfuzz.frontends.torch.operators.eager import F, eager, evaluate_source
from relayfuzz.frontends.torch.operators.operands import draw_image, per_axis, pick, rarely
from relayfuzz.frontends.torch.operators.rules import image_rules
from relayfuzz.operators.draft import Call, Draft, Tensor, call, coin_flip, maybe
from relayfuzz.operators.record import Accuracy, Operator
from relayfuzz.operators.spelling import spell_call
from relayfuzz.program.tensors import Array, is_float, require


def draw_window(d: Draft, x: Tensor, dims: int) -> dict[str, Any]:
    kernel = [max(min(pick(d, 2, 2, 3), n), 1) for n in x.shape[-dims:]]
    return {
        "kernel_size": per_axis(d, kernel),
        "stride": maybe(d, per_axis(d, [pick(d, 1, 2, 2, 3) for _ in kernel]), 0.6),
        "padding": maybe(d, per_axis(d, [d.rng.randint(0, n // 2) for n in kernel]), 0.4),
        "ceil_mode": maybe(d, True, 0.2),
    }


def has_one_maximum(x: Array, *, return_indices: bool = False, **_: Any) -> bool:
    """Return whether ties cannot affect the result. The index among equal maxima is unspecified."""
    return not return_indices or np.unique(x).size == x.size


def max_pool(dims: int) -> Operator:
    def draw(d: Draft) -> Call:
        x = draw_image(d, dims)
        indices = maybe(d, True, 0.1) if dims == 2 else None
        return call(x, **draw_window(d, x, dims), dilation=rarely(d, 2), return_indices=indices)

    def defined(x: Array, **attrs: Any) -> Any:
        """Return the windows that hold some data, as a dilated one may hold nothing but padding."""
        source = spell_call(f"F.max_pool{dims}d", ["x0"], {**attrs, "return_indices": False})
        return (evaluate_source(source, np.zeros(x.shape)) == 0) & has_one_maximum(x, **attrs)

    return eager(
        f"{F}.max_pool{dims}d",
        "kernel_size stride padding dilation ceil_mode return_indices",
        draw,
        documented=image_rules(dims),
        defined=defined,
        family="max_pool",
        frequency=1.5 if dims == 2 else 0.6,
    )


def avg_pool(dims: int) -> Operator:
    def draw(d: Draft) -> Call:
        x = draw_image(d, dims)
        return call(
            x,
            **draw_window(d, x, dims),
            count_include_pad=maybe(d, False, 0.3),
            divisor_override=rarely(d, 1, 2, 3) if dims > 1 else None,
        )

    return eager(
        f"{F}.avg_pool{dims}d",
        "kernel_size stride padding ceil_mode count_include_pad divisor_override",
        draw,
        Accuracy.ROUNDED,
        check=lambda x, **_: require(is_float(x), "it takes floats"),
        documented=image_rules(dims),
        terms=lambda args, result: math.prod(args[0].shape[-dims:]),
        family="avg_pool",
        frequency=1.5 if dims == 2 else 0.6,
    )


def adaptive_pool(kind: str, dims: int) -> Operator:
    def draw(d: Draft) -> Call:
        x = draw_image(d, dims)
        size = (
            [d.rng.randint(1, n + 1) for n in x.shape[-dims:]] if coin_flip(d, 0.7) else [1] * dims
        )
        indices = maybe(d, True, 0.1) if kind == "max" else None
        return call(x, output_size=per_axis(d, size), return_indices=indices)

    def largest(x: Array, *, output_size: Any, **_: Any) -> Sequence[int]:
        return [*x.shape[:-dims], *as_list(output_size, dims)]

    return eager(
        f"{F}.adaptive_{kind}_pool{dims}d",
        "output_size return_indices" if kind == "max" else "output_size",
        draw,
        Accuracy.EXACT if kind == "max" else Accuracy.ROUNDED,
        largest=largest,
        documented=image_rules(dims),
        defined=has_one_maximum,
        terms=lambda args, result: math.prod(args[0].shape[-dims:]),
        family=f"adaptive_{kind}_pool",
        frequency=0.4,
    )


OPERATORS = [
    *(family(dims) for family in (max_pool, avg_pool) for dims in (1, 2, 3)),
    *(adaptive_pool(kind, dims) for kind in ("max", "avg") for dims in (1, 2, 3)),
]
