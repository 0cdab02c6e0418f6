"""Operators that cut a tensor into blocks or windows, and lay them out anew."""

import math
from typing import Literal

import numpy as np

from relayfuzz.frontends.native.operators.attributes import (
    Finite,
    Natural,
    Positive,
    Positives,
    Widths,
    checked_axis,
    require_fill,
)
from relayfuzz.frontends.native.operators.layouts import apply_in_layout, convert_layout, draw_image
from relayfuzz.frontends.native.operators.movement import movement
from relayfuzz.frontends.native.operators.shapes.margins import pad
from relayfuzz.operators.draft import (
    Call,
    Draft,
    call,
    coin_flip,
    divisor_of,
    maybe,
    nonempty_tensor,
)
from relayfuzz.operators.images.windows import slide, spread, windows_of
from relayfuzz.program.tensors import DTYPES, NUMBERS, Array, require, require_size


def depth_to_space(
    x: Array, *, block_size: Positive, layout: str = "NCHW", mode: Literal["DCR", "CDR"] = "DCR"
) -> Array:
    def unfold(x: Array) -> Array:
        (n, c, h, w), b = x.shape, block_size
        require(c and c % b**2 == 0, "the square of block_size does not divide the channels")
        if mode == "DCR":
            x = np.moveaxis(x.reshape(n, b, b, -1, h, w), 3, 1)
        return x.reshape(n, -1, b, b, h, w).transpose(0, 1, 4, 2, 5, 3).reshape(n, -1, h * b, w * b)

    return apply_in_layout(layout, 2, x, unfold, blocks=False)


def draw_depth_to_space(d: Draft) -> Call:
    x, layout, _ = draw_image(d, DTYPES, 2, blocks=False)
    size = max(b for b in (1, 2, 3) if x.shape[layout.index("C")] % b**2 == 0)
    if size == 1:
        size = d.rng.choice([1, 2, 2, 3])
        others = [d.tensor_of_type(x.dtype, x.shape) for _ in range(size - 1)]
        x = d.apply("concatenate", *[x, *others] * size, axis=layout.index("C"))
    return call(x, block_size=size, layout=layout, mode=maybe(d, "CDR"))


def space_to_depth(x: Array, *, block_size: Positive, layout: str = "NCHW") -> Array:
    def fold(x: Array) -> Array:
        (n, c, h, w), b = x.shape, block_size
        require(h % b == w % b == 0, "block_size does not divide the image")
        blocks = x.reshape(n, c, h // b, b, w // b, b)
        return blocks.transpose(0, 3, 5, 1, 2, 4).reshape(n, -1, h // b, w // b)

    return apply_in_layout(layout, 2, x, fold, blocks=False)


def draw_space_to_depth(d: Draft) -> Call:
    x, layout, extents = draw_image(d, DTYPES, 2, blocks=False)
    return call(x, block_size=math.gcd(*extents) or 1, layout=layout)


def space_to_batch_nd(
    x: Array, *, block_shape: Positives, paddings: Widths, pad_value: Finite = 0
) -> Array:
    dims = len(block_shape)
    require(0 < dims == len(paddings) < x.ndim, "it needs a block and a pair for each spatial axis")
    x = pad(x, pad_width=((0, 0), *paddings, *[(0, 0)] * (x.ndim - dims - 1)), pad_value=pad_value)
    pairs = list(zip(x.shape[1:], block_shape, strict=False))
    require(all(n % b == 0 for n, b in pairs), "the blocks do not divide the padded extents")
    rest = x.shape[dims + 1 :]
    x = x.reshape(len(x), *(k for n, b in pairs for k in (n // b, b)), *rest)
    x = np.moveaxis(x, range(2, 2 * dims + 1, 2), range(dims))
    return x.reshape(-1, *(n // b for n, b in pairs), *rest)


def draw_space_to_batch_nd(d: Draft) -> Call:
    x = nonempty_tensor(d, NUMBERS, range(2, 5))
    blocks = tuple(d.rng.randint(1, 3) for _ in range(d.rng.randint(1, x.rank - 1)))
    lacks = [-n % b + b * coin_flip(d, 0.2) for n, b in zip(x.shape[1:], blocks, strict=False)]
    paddings = tuple((before := d.rng.randint(0, lack), lack - before) for lack in lacks)
    return call(x, block_shape=blocks, paddings=paddings, pad_value=maybe(d, 2.0, 0.3))


def batch_to_space_nd(x: Array, *, block_shape: Positives, crops: Widths) -> Array:
    dims = len(block_shape)
    require(0 < dims == len(crops) < x.ndim, "it needs a block and a pair for each spatial axis")
    require(len(x) % math.prod(block_shape) == 0, "the blocks do not divide the batch")
    extents = [n * b for n, b in zip(x.shape[1:], block_shape, strict=False)]
    rest = x.shape[dims + 1 :]
    x = x.reshape(*block_shape, -1, *x.shape[1:])
    x = np.moveaxis(x, range(dims), range(2, 2 * dims + 1, 2)).reshape(-1, *extents, *rest)
    x = x[:, *(slice(before, -after or None) for before, after in crops)]
    require(x.size, "the crops leave nothing")
    return x


def draw_batch_to_space_nd(d: Draft) -> Call:
    x = nonempty_tensor(d, DTYPES, range(2, 5))
    blocks: list[int] = []
    for _ in range(d.rng.randint(1, x.rank - 1)):
        blocks.append(divisor_of(d, x.shape[0] // math.prod(blocks)))
    crops = tuple((int(coin_flip(d, 0.3)), int(coin_flip(d, 0.3))) for _ in blocks)
    return call(x, block_shape=tuple(blocks), crops=crops)


def layout_transform(x: Array, *, src_layout: str, dst_layout: str) -> Array:
    return convert_layout(x, src_layout, dst_layout)


def draw_layout_transform(d: Draft) -> Call:
    x = nonempty_tensor(d, DTYPES, range(2, 6))
    blocked = x.rank > 2 and coin_flip(d, 0.3)
    extents = dict(zip("NCHWD"[: x.rank - blocked], x.shape, strict=False))
    old = "".join(extents) + f"{x.shape[-1]}c" * blocked
    new = "".join(d.rng.sample(list(extents), len(extents)))
    if coin_flip(d):
        letter = d.rng.choice(new)
        new += f"{divisor_of(d, extents[letter])}{letter.lower()}"
    return call(x, src_layout=old, dst_layout=new)


def sliding_window(
    x: Array, *, axis: Natural, window_shape: Positives, strides: Positives
) -> Array:
    kept, slid = x.shape[: checked_axis(axis, x.ndim)], x.shape[axis:]
    y = slide(x.reshape(1, -1, *slid), windows_of(len(slid), window_shape, strides, 1, 0))
    require_size(y.shape[1:])
    return y.reshape(kept + y.shape[2:])


def draw_sliding_window(d: Draft) -> Call:
    x = nonempty_tensor(d, DTYPES, range(1, 5))
    axis = d.rng.randrange(max(x.rank - 2, 0), x.rank)
    window = tuple(d.rng.randint(1, min(extent, 3)) for extent in x.shape[axis:])
    return call(
        x, axis=axis, window_shape=window, strides=tuple(d.rng.randint(1, 3) for _ in window)
    )


def dilate(x: Array, *, strides: Positives, dilation_value: Finite = 0) -> Array:
    require(x.ndim, "it takes no scalar")
    require_fill("dilation_value", dilation_value, x)
    return spread(x, strides, dilation_value)


def draw_dilate(d: Draft) -> Call:
    x = nonempty_tensor(d, NUMBERS)
    strides = tuple(d.rng.choice([1, 1, 2, 3]) for _ in x.shape)
    return call(x, strides=strides, dilation_value=maybe(d, 5.0))


OPERATORS = [
    movement("nn.depth_to_space", depth_to_space, draw_depth_to_space, frequency=0.4),
    movement("nn.space_to_depth", space_to_depth, draw_space_to_depth, frequency=0.4),
    movement(
        "nn.space_to_batch_nd",
        space_to_batch_nd,
        draw_space_to_batch_nd,
        dtypes=NUMBERS,
        frequency=0.4,
    ),
    movement("nn.batch_to_space_nd", batch_to_space_nd, draw_batch_to_space_nd, frequency=0.4),
    movement("layout_transform", layout_transform, draw_layout_transform),
    movement("sliding_window", sliding_window, draw_sliding_window, frequency=0.4),
    movement("nn.dilate", dilate, draw_dilate, dtypes=NUMBERS, frequency=0.4),
]
