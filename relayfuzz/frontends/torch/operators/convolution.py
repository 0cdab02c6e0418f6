"""Convolution and its transpose, in one, two and three dimensions."""

from collections.abc import Sequence
from typing import Any

from relayfuzz.frontends.torch.operators.attributes import as_list
from relayfuzz.frontends.torch.operators.eager import F, eager
from relayfuzz.frontends.torch.operators.operands import (
    draw_image,
    draw_optional,
    draw_weights,
    per_axis,
    pick,
)
from relayfuzz.frontends.torch.operators.rules import ONE_DTYPE, image_rules
from relayfuzz.operators.draft import Call, Draft, Tensor, call, coin_flip, divisor_of, maybe
from relayfuzz.operators.record import Accuracy, Operator
from relayfuzz.program.tensors import Array


def draw_groups(d: Draft, channels: int) -> int:
    return divisor_of(d, channels) if coin_flip(d, 0.3) else 1


def draw_steps(d: Draft, dims: int, chance: float) -> list[int]:
    """Draw strides or dilations, which with the given `chance` may be other than ones."""
    return [pick(d, 1, 2, 2, 3) for _ in range(dims)] if coin_flip(d, chance) else [1] * dims


def omit_default(d: Draft, default: int, values: Sequence[int]) -> Any:
    return None if set(values) == {default} else per_axis(d, values)


def draw_kernel(d: Draft, x: Tensor, padding: Sequence[int], dilation: Sequence[int]) -> list[int]:
    """Draw a kernel size that fits the padded image."""
    axes = zip(x.shape[-len(padding) :], padding, dilation, strict=True)
    return [max(min(pick(d, 1, 2, 3, 3), (n + 2 * p - 1) // gap + 1), 1) for n, p, gap in axes]


def convolution(dims: int) -> Operator:
    def draw(d: Draft) -> Call:
        x = draw_image(d, dims)
        groups = draw_groups(d, channels := x.shape[-dims - 1])
        filters = groups * (pick(d, 1, 2, 3, 4, 8) if groups == 1 else pick(d, 1, 1, 2))
        padding = [pick(d, 0, 1, 1, 2) for _ in range(dims)] if coin_flip(d, 0.6) else [0] * dims
        dilation = draw_steps(d, dims, 0.2)
        weight = draw_weights(
            d, x, filters, channels // groups, *draw_kernel(d, x, padding, dilation)
        )
        return call(
            x,
            weight,
            *draw_optional(d, (filters,), like=x),
            stride=omit_default(d, 1, draw_steps(d, dims, 0.3)),
            padding=omit_default(d, 0, padding),
            dilation=omit_default(d, 1, dilation),
            groups=groups if groups > 1 else None,
        )

    def largest(x: Array, weight: Array, *bias: Array, padding: Any = 0, **_: Any) -> list[int]:
        pads = as_list(0 if isinstance(padding, str) else padding, dims)
        extents = [n + 2 * pad for n, pad in zip(x.shape[-dims:], pads, strict=True)]
        return [*x.shape[: -dims - 1], len(weight), *extents]

    return eager(
        f"{F}.conv{dims}d",
        "stride padding dilation groups",
        draw,
        Accuracy.ARITHMETIC,
        tensors=3,
        largest=largest,
        terms=lambda args, result: args[1].size // max(len(args[1]), 1) + 1,
        documented={**ONE_DTYPE, **image_rules(dims)},
        family="convolution",
        frequency=3 if dims == 2 else 1,
    )


def transposed_convolution(dims: int) -> Operator:
    def draw(d: Draft) -> Call:
        x = draw_image(d, dims)
        groups = draw_groups(d, channels := x.shape[-dims - 1])
        filters, stride = pick(d, 1, 2, 3), draw_steps(d, dims, 0.5)
        kernel = [pick(d, 1, 2, 3) for _ in range(dims)]
        return call(
            x,
            draw_weights(d, x, channels, filters, *kernel),
            *draw_optional(d, (groups * filters,), like=x),
            stride=omit_default(d, 1, stride),
            padding=maybe(d, per_axis(d, [d.rng.randint(0, (n - 1) // 2) for n in kernel])),
            output_padding=maybe(d, per_axis(d, [d.rng.randrange(n) for n in stride]), 0.3),
            dilation=omit_default(d, 1, draw_steps(d, dims, 0.15)),
            groups=groups if groups > 1 else None,
        )

    def largest(x: Array, weight: Array, *bias: Array, groups: int = 1, **attrs: Any) -> list[int]:
        stride, dilation = (as_list(attrs.get(key, 1), dims) for key in ("stride", "dilation"))
        axes = zip(x.shape[-dims:], stride, weight.shape[2:], dilation, strict=True)
        extents = [n * step + size * gap for n, step, size, gap in axes]
        return [*x.shape[: -dims - 1], groups * weight.shape[1], *extents]

    return eager(
        f"{F}.conv_transpose{dims}d",
        "stride padding output_padding dilation groups",
        draw,
        Accuracy.ARITHMETIC,
        tensors=3,
        largest=largest,
        terms=lambda args, result: args[1].size // max(args[1].shape[1], 1) + 1,
        documented={**ONE_DTYPE, **image_rules(dims)},
        family="conv_transpose",
        frequency=0.5,
    )


OPERATORS = [family(dims) for family in (convolution, transposed_convolution) for dims in (1, 2, 3)]
