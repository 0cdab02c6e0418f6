"""What an operator's name tells of its rounding, in PyTorch, Relay and ONNX alike.

A user's model may hold any operator, with or without a record. A wrong guess here makes an
tolerance looser or a layer a suspect, and a suspect is always put to a further test.
"""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from typing import Any

from relayfuzz.worker.check.messages import Layer

TIE_SENSITIVE = (
    r"sort|top_?k|arg_?m|indices|quantiz|qlinear|qnn|nms|non_?max|mod\b|remainder|floor_div"
)
"""Two right implementations may differ on the same arguments: at a tie, or by a whole step."""
JUMPS = (
    rf"{TIE_SENSITIVE}|floor|ceil|round|trunc|\bsign|greater|less|equal|\b(?:[gl][te]|eq|ne|to)_?\b|cast\b"
    r"|type_as|threshold|shrink|nonzero|bucketize|searchsorted"
)
"""The last bit of an argument may decide the whole result."""
MOVES = (
    r"reshape|view|flatten|squeeze|expand|permute|transpose|slice|select|split|chunk|concat|\bcat"
    r"|stack|clone|contiguous|dropout|identity|gather|take|embedding|tile|repeat|pad\b|\bt\b"
)
PRODUCTS = r"conv|linear\b|dense|matmul|mm\b|\bmv\b|einsum|attention|lstm|gru|rnn"
SPANS = r"softmax|(?:layer|group|instance|l2)_?norm|cumsum|cumprod|lrn"
"""The result is as large as the argument, yet each element depends on many."""
WITH_SCALES = r"resize|upsampl|pow"
"""Its other arguments are scales or an exponent. One ulp there gives another shape, or a NaN."""
NEAR_ONE = r"elu|softplus|log|erf|tanh|sigmoid|mish|sinh|expm1|swish"
"""A right implementation may go by way of a value near 1, and keep its absolute error."""


def is_of(family: str, layer: Layer) -> bool:
    return re.search(family, layer.op, re.IGNORECASE) is not None


def is_tie_sensitive(layer: Layer) -> bool:
    is_extreme = is_of(r"::m(?:ax|in)$", layer) and len(layer.results) > 1
    return is_of(TIE_SENSITIVE, layer) or is_extreme or bool(layer.attrs.get("rounding_mode"))


def jumps(layer: Layer) -> bool:
    return is_tie_sensitive(layer) or is_of(JUMPS, layer)


def is_opaque(layer: Layer) -> bool:
    """A model that cannot be taken apart is one layer, which lists all its operators."""
    return " " in layer.op


def has_scale_arguments(layer: Layer) -> bool:
    return is_of(WITH_SCALES, layer) and not is_opaque(layer)


def rounds(layer: Layer) -> bool:
    return is_opaque(layer) or is_of(PRODUCTS, layer) or not (jumps(layer) or is_of(MOVES, layer))


def product_terms(layer: Layer, args: Sequence[Any]) -> int:
    """How many products, of either sign, are summed into one element."""
    if is_opaque(layer):
        return 2**14
    if is_of(SPANS, layer):
        return int(max(x.size for x in args))
    factors = [x for x in args[1:] if x.ndim and x.size]
    if not factors or not is_of(PRODUCTS, layer):
        return 1
    if is_of("conv", layer):
        return int(factors[0].size // max(factors[0].shape[0], factors[0].shape[-1]))
    return int(max(max(x.shape[-2:]) for x in factors))


def like_terms(layer: Layer, args: Sequence[Any], result: Any) -> int:
    """How many values are summed into one element. They may be equal, so that errors add up."""
    if not args or is_of(PRODUCTS, layer):
        return 1
    if is_of(SPANS, layer):
        return int(max(math.prod(args[0].shape[2:]), *args[0].shape, 1))
    return int(max(x.size for x in args) // max(result.size, 1))
