"""Layouts, such as NHWC and NCHW4c: which axis of a tensor is which."""

import re
from collections.abc import Callable
from typing import Any

from relayfuzz.operators.draft import Draft, Tensor, coin_flip
from relayfuzz.operators.images.windows import channels_first, channels_last
from relayfuzz.operators.relax import Operand, refuse_if, relax_call, with_attributes
from relayfuzz.operators.spelling import Code, Rule
from relayfuzz.program.tensors import Array, Dtypes, Shape, require


def parse_layout(layout: str) -> dict[str, int]:
    """Return each letter of a layout with its block size, or with 0 if it is a capital."""
    require(re.fullmatch(r"([A-Z]|[1-9][0-9]{0,3}[a-z]){1,16}", layout), "that is not a layout")
    pairs = re.findall(r"([0-9]*)(.)", layout)
    axes = {letter: int(block or 0) for block, letter in pairs}
    require(len(axes) == len(pairs), f"layout {layout} repeats an axis")
    require(set(layout.upper()) <= set(layout), f"layout {layout} has a block of no axis")
    return axes


def convert_layout(x: Array, old: str, new: str) -> Array:
    olds, news = parse_layout(old), parse_layout(new)
    require(x.ndim == len(olds), f"layout {old} needs rank {len(olds)}, not {x.ndim}")
    extents = dict(zip(olds, x.shape, strict=True))
    require(all(olds[a] in (0, extents[a]) for a in olds), f"the blocks do not fit layout {old}")
    wholes = sorted(filter(str.isupper, olds))
    require(wholes == sorted(filter(str.isupper, news)), f"{old} and {new} have different axes")
    split: dict[str, int] = {}
    for whole in wholes:
        extent, block = extents[whole] * olds.get(whole.lower(), 1), news.get(whole.lower())
        require(extent % (block or 1) == 0, f"the blocks of {new} do not divide axis {whole}")
        split |= {whole: extent // block, whole.lower(): block} if block else {whole: extent}
    by_letter = sorted(olds, key=lambda letter: (letter.upper(), letter))
    x = x.transpose([list(olds).index(letter) for letter in by_letter])
    return x.reshape(list(split.values())).transpose([list(split).index(letter) for letter in news])


def apply_in_layout(
    layout: str, dims: int, x: Array, function: Callable[[Array], Array], *, blocks: bool = True
) -> Array:
    """Apply a function of channels-first images to `x`, which has the given layout."""
    first, last = channels_first(dims), channels_last(dims)
    blocked = blocks and re.fullmatch(f"{first}[0-9]+c", layout)
    choices = f"{first}, {last} or the like of {first}4c" if blocks else f"{first} or {last}"
    require(blocked or layout in (first, last), f"the layout must be {choices}")
    return convert_layout(function(convert_layout(x, layout, first)).astype(x.dtype), first, layout)


def unblocked_counterpart(name: str, attributes: str, **fixed: object) -> Rule:
    """Return a rule like `counterpart` that refuses blocked layouts, such as NCHW4c.

    `fixed` adds or overrides attributes, and a None in it drops one.
    """

    def rule(*args: Operand, **attrs: Any) -> Code:
        layouts = [value for key, value in attrs.items() if key.endswith("layout")]
        refuse_if(not all(layout.isupper() for layout in layouts), "a blocked layout")
        return relax_call(name, *args, **attrs | fixed)

    return with_attributes(attributes, rule)


def draw_image(
    d: Draft, dtypes: Dtypes, dims: int, *, blocks: bool = True
) -> tuple[Tensor, str, Shape]:
    """Draw an image, and return it with its layout and its spatial extents."""
    if blocks and dims < 3 and coin_flip(d, 0.08):
        x = d.tensor(dtypes, [dims + 3])
        return x, f"{channels_first(dims)}{x.shape[-1]}c", x.shape[2:-1]
    x = d.tensor(dtypes, [dims + 2])
    if coin_flip(d, 0.25):
        return x, channels_last(dims), x.shape[1:-1]
    return x, channels_first(dims), x.shape[2:]
