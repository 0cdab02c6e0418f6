"""Guesses how an operator rounds from its name, in PyTorch, Relay and ONNX alike.

A user's model may hold any operator, with or without a record. A wrong guess here makes a tolerance
looser or makes a layer seem to differ, and such a layer is always put to a further test.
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
"""Operators whose correct implementations may differ at a tie, or by a whole step."""
JUMPS = (
    rf"{TIE_SENSITIVE}|floor|ceil|round|trunc|\bsign|greater|less|equal|\b(?:[gl][te]|eq|ne|to)_?\b|cast\b"
    r"|type_as|threshold|shrink|nonzero|bucketize|searchsorted"
)
"""Discontinuous operators: the last bit of an argument may decide the whole result."""
MOVES = (
    r"reshape|view|flatten|squeeze|expand|permute|transpose|slice|select|split|chunk|concat|\bcat"
    r"|stack|clone|contiguous|dropout|identity|gather|take|embedding\b|\btile|repeat|pad\b"
    r"|\bt\b"
)
"""Operators that only move or copy elements, and so do not round."""
PRODUCTS = r"conv|linear\b|dense|matmul|mm\b|\bmv\b|einsum|attention|lstm|gru|rnn"
"""Operators that sum products."""
SPANS = r"softmax|(?:layer|group|instance|l2)_?norm|cumsum|cumprod|lrn"
"""Operators whose result is as large as the argument, though each element depends on many."""
WITH_SCALES = r"resize|upsampl|pow"
"""Operators whose later arguments are scales or an exponent.

One ulp of change in those gives another shape, or a NaN.
"""
NEAR_ONE = r"elu|softplus|log|erf|tanh|sigmoid|mish|sinh|expm1|swish"
"""Operators that may be computed by way of a value near 1, and keep its absolute error."""


def is_of(family: str, layer: Layer) -> bool:
    """Return whether the layer's operator matches `family`, one of the patterns above."""
    return re.search(family, layer.op, re.IGNORECASE) is not None


def is_tie_sensitive(layer: Layer) -> bool:
    is_extreme = is_of(r"::m(?:ax|in)$", layer) and len(layer.results) > 1
    return is_of(TIE_SENSITIVE, layer) or is_extreme or bool(layer.attrs.get("rounding_mode"))


def jumps(layer: Layer) -> bool:
    """Return whether a tiny change in an argument may change the layer's result by a whole step."""
    return is_tie_sensitive(layer) or is_of(JUMPS, layer)


def is_opaque(layer: Layer) -> bool:
    """Return whether the layer is a whole model that cannot be taken apart.

    The `op` of such a layer lists all its operators, with spaces between them.
    """
    return " " in layer.op


def has_scale_arguments(layer: Layer) -> bool:
    return is_of(WITH_SCALES, layer) and not is_opaque(layer)


def rounds(layer: Layer) -> bool:
    """Return whether the layer may add rounding error of its own."""
    return is_opaque(layer) or is_of(PRODUCTS, layer) or not (jumps(layer) or is_of(MOVES, layer))


def product_terms(layer: Layer, args: Sequence[Any]) -> int:
    """Estimate how many products, of either sign, are summed into one element."""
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
    """Estimate how many values are summed into one element.

    They may all be equal, so that their rounding errors add up and do not cancel.
    """
    if not args or is_of(PRODUCTS, layer):
        return 1
    if is_of(SPANS, layer):
        return int(max(math.prod(args[0].shape[2:]), *args[0].shape, 1))
    return int(max(x.size for x in args) // max(result.size, 1))
