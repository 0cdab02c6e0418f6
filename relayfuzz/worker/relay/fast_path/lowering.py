"""Has TIR's lowering passes run once for each distinct scheduled function."""

from __future__ import annotations

from typing import Any

import tvm

from relayfuzz.worker.relay.fast_path.cache_key import CacheKey, functions_of, pass_settings

lowered: dict[CacheKey, Any] = {}
"""Each scheduled function after lowering. It lasts until the process grows and is retired."""


def is_newly_scheduled(mod: Any) -> bool:
    """Return whether the module is one kernel that has been scheduled but not yet lowered."""
    if len(mod.functions) != 1:
        return False
    [function] = functions_of(mod)
    return (
        isinstance(function, tvm.tir.PrimFunc)
        and "from_legacy_te_schedule" in function.attrs
        and "target" not in function.attrs
    )


def lower(function: Any) -> Any:
    """Return the function as `tvm.lower` gives it, except for its name. Results are cached."""
    settings = pass_settings()
    key = CacheKey(function, f"{tvm.target.Target.current()} {settings}")
    if (result := lowered.get(key)) is None:
        with tvm.transform.PassContext(**settings):
            result = lowered[key] = tvm.lower(tvm.IRModule({"main": function}))["main"]
    return result


def lower_in_place(mod: Any) -> None:
    """Replace the module's one function with its lowered form. An error leaves it unchanged."""
    [(variable, function)] = mod.functions.items()
    mod.update_func(variable, lower(function).with_attr("global_symbol", variable.name_hint))
