"""Has TIR's lowering passes run once for each distinct scheduled function."""

from __future__ import annotations

from typing import Any

import tvm

from relayfuzz.worker.relay.fast_path.cache_key import CacheKey, functions_of, pass_settings

lowered: dict[CacheKey, Any] = {}
"""It lasts as long as the process, which is retired when it has grown."""


def is_newly_scheduled(mod: Any) -> bool:
    """Whether the module is one kernel on its way from a schedule into the lowering passes."""
    if len(mod.functions) != 1:
        return False
    [function] = functions_of(mod)
    return (
        isinstance(function, tvm.tir.PrimFunc)
        and "from_legacy_te_schedule" in function.attrs
        and "target" not in function.attrs
    )


def lower(function: Any) -> Any:
    """As `tvm.lower`, but for the function's name."""
    settings = pass_settings()
    key = CacheKey(function, f"{tvm.target.Target.current()} {settings}")
    if (result := lowered.get(key)) is None:
        with tvm.transform.PassContext(**settings):
            result = lowered[key] = tvm.lower(tvm.IRModule({"main": function}))["main"]
    return result


def lower_in_place(mod: Any) -> None:
    """An error leaves the module as it was."""
    [(variable, function)] = mod.functions.items()
    mod.update_func(variable, lower(function).with_attr("global_symbol", variable.name_hint))
