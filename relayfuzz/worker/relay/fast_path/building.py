"""Has the TIR passes between lowering and code generation run once for each distinct kernel."""

from __future__ import annotations

from typing import Any

import tvm
from tvm.driver import _ffi_api as driver

from relayfuzz.worker.relay.fast_path import kernels
from relayfuzz.worker.relay.fast_path.cache_key import CacheKey, pass_settings
from relayfuzz.worker.relay.fast_path.kernels import KernelStub

built: dict[CacheKey, KernelStub] = {}
"""The stub of each lowered function. It lasts until the process grows too big and is retired."""


def takes(function: Any) -> bool:
    """Return whether `build` takes the function: a lowered kernel with no strides.

    StackVM could not check strides.
    """
    if not isinstance(function, tvm.tir.PrimFunc) or "calling_conv" in function.attrs:
        return False
    return not any(len(buffer.strides) for buffer in function.buffer_map.values())


def build(functions: dict[str, Any], target: Any) -> dict[str, KernelStub]:
    """Return a stub for each lowered function, by name, and build those that are not cached.

    This takes the same steps as TVM's `TIRToRuntime` does for a CPU.
    """
    settings, host = pass_settings(), target.host or target
    setting = f"{target} {host} {settings}"
    # Sorted as LLVM sorts them, so that if two kernels fail to compile, the same one fails first.
    keys = {name: CacheKey(functions[name], setting) for name in sorted(functions)}
    found = {name: built.get(key) for name, key in keys.items()}
    if missing := {keys[name]: name for name in keys if found[name] is None}:
        mod = tvm.IRModule(
            {name: functions[name].with_attr("global_symbol", name) for name in missing.values()}
        )
        with tvm.transform.PassContext(**settings):
            mod = driver.mixed_mod_passes(mod, tvm.target.Target(target, host))(mod)
            mod = driver.host_mod_passes(mod, host)(mod)
            stubs = kernels.make_stubs([mod[name] for name in missing.values()], host)
        built.update(zip(missing, stubs))
    return {name: found[name] or built[key] for name, key in keys.items()}
