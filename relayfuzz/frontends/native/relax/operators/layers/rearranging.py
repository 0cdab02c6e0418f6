"""Layers that move elements about: padding, flattening and the pixel shuffle."""

from itertools import chain
from typing import Literal

import numpy as np

from relayfuzz.frontends.native.operators.attributes import Finite, Naturals, Positive
from relayfuzz.frontends.native.operators.shapes import margins
from relayfuzz.frontends.native.relax.sharing import own, shared
from relayfuzz.operators.draft import NOT_SCALAR, Call, Draft, call, maybe
from relayfuzz.operators.record import Accuracy, Reach
from relayfuzz.program.graph import Attrs
from relayfuzz.program.tensors import DTYPES, FLOATS, Array, require


def pad(
    x: Array,
    *,
    pad_width: Naturals,
    pad_mode: Literal["constant", "reflect", "replicate", "circular"] = "constant",
    pad_value: Finite = 0.0,
) -> Array:
    """Return `x` padded. `pad_width` has the width before and then after each axis in turn."""
    require(len(pad_width) == 2 * x.ndim, "pad_width needs two numbers for each axis")
    widths = tuple(zip(pad_width[::2], pad_width[1::2], strict=True))
    if pad_mode == "circular":
        margins.require_widths(x, widths)
        return np.pad(x, widths, "wrap")
    mode = "edge" if pad_mode == "replicate" else pad_mode
    return margins.pad(x, pad_width=widths, pad_value=pad_value, pad_mode=mode)


def pad_from_relay(attrs: Attrs) -> Attrs:
    renamed = {"pad_mode": "replicate"} if attrs.get("pad_mode") == "edge" else {}
    return {**attrs, "pad_width": tuple(chain.from_iterable(attrs["pad_width"])), **renamed}


def draw_pad(d: Draft) -> Call:
    x = d.tensor(DTYPES, NOT_SCALAR)
    mode = d.rng.choice([None, None, "constant", "reflect", "replicate", "circular"])
    widths = margins.draw_widths(d, [n - 1 if mode == "reflect" else 2 for n in x.shape])
    value = d.rng.choice([-1.5, 0.25, 7.0] if x.dtype in FLOATS else [1.0, 7.0, -3.0])
    return call(
        x,
        pad_width=tuple(chain.from_iterable(widths)),
        pad_mode=mode,
        pad_value=maybe(d, value) if mode in (None, "constant") else None,
    )


def pixel_shuffle(x: Array, *, upscale_factor: Positive) -> Array:
    require(x.ndim == 4, "it takes rank 4")
    (batch, depth, height, width), r = x.shape, upscale_factor
    require(depth % r**2 == 0, "the square of upscale_factor does not divide the channels")
    blocks = x.reshape(batch, depth // r**2, r, r, height, width).transpose(0, 1, 4, 2, 5, 3)
    return blocks.reshape(batch, depth // r**2, height * r, width * r)


def draw_pixel_shuffle(d: Draft) -> Call:
    x, factor = d.tensor(DTYPES, [4]), d.rng.choice([1, 2, 2, 2, 3])
    if x.shape[1] % factor**2:
        x = d.tensor_of_type(x.dtype, (x.shape[0], factor**2 * d.rng.randint(1, 2), *x.shape[2:]))
    return call(x, upscale_factor=factor)


OPERATORS = [
    shared("nn.pad", dtypes=DTYPES, meaning=pad, draw=draw_pad, from_relay=pad_from_relay),
    shared("nn.batch_flatten", frequency=0.5),
    own(
        "nn.pixel_shuffle",
        meaning=pixel_shuffle,
        draw=draw_pixel_shuffle,
        accuracy=Accuracy.EXACT,
        reach=Reach.TRACED,
        frequency=0.3,
    ),
]
