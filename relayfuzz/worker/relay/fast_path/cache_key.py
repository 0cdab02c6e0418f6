"""A TIR function as the key of a cache."""

from __future__ import annotations

import functools
from typing import Any

import tvm
from tvm.runtime import _ffi_api

LABELS = ("global_symbol", "hash", "target", "tir.is_entry_func")
"""The attributes that say what a function is called and where it goes, not what it does."""


class CacheKey:
    """A key that is equal for functions that differ only in names, and have the same settings."""

    def __init__(self, function: Any, setting: str) -> None:
        for label in LABELS:
            function = function.without_attr(label)
        self.function = function
        self.digest = tvm.ir.structural_hash(function), setting

    def __hash__(self) -> int:
        return hash(self.digest)

    def __eq__(self, other: Any) -> bool:
        # Structural equality takes close floats for equal. The hash tells them apart.
        return self.digest == other.digest and bool(
            tvm.ir.structural_equal(self.function, other.function)
        )


@functools.cache
def is_exact() -> bool:
    """Return whether this TVM's hash tells close floats apart, down to the sign of a zero."""
    numbers = [tvm.tir.FloatImm("float64", value) for value in (0.0, -0.0, 1e-300)]
    return len({tvm.ir.structural_hash(number) for number in numbers}) == len(numbers)


def pass_settings() -> dict[str, Any]:
    """Return the arguments of the current PassContext, without its instruments."""
    context = tvm.transform.PassContext.current()
    return {
        "opt_level": context.opt_level,
        "disabled_pass": list(context.disabled_pass),
        "config": dict(context.config.items()),
    }


def functions_of(mod: Any) -> list[Any]:
    """Return the module's functions.

    This avoids `Map.items`, which makes four calls into C++ for each of the many kernels.
    """
    return list(_ffi_api.MapItems(mod.functions))[1::2]
