"""Operators that move elements about without changing them."""

from relayfuzz.frontends.native.relax.sharing import shared

OPERATORS = [
    shared("transpose", "permute_dims"),
    shared("reverse", "flip"),
]
