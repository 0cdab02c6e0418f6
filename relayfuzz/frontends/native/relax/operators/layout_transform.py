"""`layout_transform`, whose index map reorders axes and splits them into blocks.

A case gives the map as one term for each axis of the result. `[i0, i1 // 4, i2, i3, i1 % 4]` turns
NCHW into NCHW4c.
"""

from typing import Annotated, Any

import numpy as np
from pydantic import Field

from relayfuzz.frontends.native.operators.attributes import Finite, require_fill
from relayfuzz.frontends.native.relax.sharing import MOVEMENT, own
from relayfuzz.operators.draft import Call, Draft, call, coin_flip, maybe, nonempty_tensor
from relayfuzz.operators.relax import Operand, relax_call
from relayfuzz.operators.spelling import Code
from relayfuzz.program.tensors import DTYPES, NUMBERS, Array, is_float, require

IndexMap = tuple[Annotated[str, Field(pattern=r"^i[0-9]{1,2}( (//|%) [1-9][0-9]{0,5})?$")], ...]


def terms_of(axis: int, block: int | None) -> list[str]:
    """Return the terms of an axis that is split into blocks of this size, or else kept whole."""
    return [f"i{axis} // {block}", f"i{axis} % {block}"] if block else [f"i{axis}"]


def layout_transform(
    x: Array, *, index_map: IndexMap, pad_value: int | Finite | None = None
) -> Array:
    require(x.ndim and x.size, "it takes neither a scalar nor an empty tensor")
    if pad_value is not None:
        require(x.dtype != "bool", "only numbers take a pad_value")
        require(is_float(x) or isinstance(pad_value, int), "pad_value must be an integer")
        require_fill("pad_value", pad_value, x)
    blocks = dict(term.split(" % ") for term in index_map if "%" in term)
    terms, shape, widths = list[str](), list[int](), []
    for axis, extent in enumerate(x.shape):
        block = int(blocks.get(f"i{axis}", 0))
        require(block <= extent, f"a block is longer than axis {axis}")
        padding = -extent % (block or 1)
        terms += terms_of(axis, block)
        shape += [(extent + padding) // block, block] if block else [extent]
        widths.append((0, padding))
    require(sorted(terms) == sorted(index_map), f"index_map must be an order of {terms}")
    padded = np.pad(x, widths, constant_values=pad_value or 0)
    return padded.reshape(shape).transpose([*map(terms.index, index_map)])


def specified(x: Array, index_map: IndexMap, pad_value: float | None = None) -> Any:
    """Return the elements that are not padding of an unspecified value."""
    return pad_value is not None or layout_transform(np.ones(x.shape, bool), index_map=index_map)


def draw_layout_transform(d: Draft) -> Call:
    x, terms, is_padded = nonempty_tensor(d, DTYPES, range(1, 5)), list[str](), False
    for axis, extent in enumerate(x.shape):
        block = maybe(d, d.rng.randint(min(2, extent), min(extent, 8)), 0.4)
        terms += terms_of(axis, block)
        is_padded |= bool(block and extent % block)
    pads = x.dtype in NUMBERS and (is_padded or coin_flip(d, 0.2))
    index_map = tuple(d.rng.sample(terms, len(terms)))
    return call(x, index_map=index_map, pad_value=d.rng.randint(0, 9) if pads else None)


def write_layout_transform(x: Operand, *, index_map: IndexMap, pad_value: float | None) -> Code:
    indices = ", ".join(f"i{axis}" for axis in range(x.ndim))
    function = Code(f"lambda {indices}: [{', '.join(index_map)}]")
    return relax_call("layout_transform", x, function, pad_value=pad_value)


OPERATORS = [
    own(
        "layout_transform",
        meaning=layout_transform,
        stable=specified,
        draw=draw_layout_transform,
        relax=write_layout_transform,
        frequency=0.6,
        **MOVEMENT,
    ),
]
