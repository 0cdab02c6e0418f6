"""Has the TIR passes between lowering and code generation run once for each distinct kernel."""

from __future__ import annotations

from typing import Any

import tvm
from tvm.driver import _ffi_api as driver

from relayfuzz.worker.relay.fast_path import kernels
from relayfuzz.worker.relay.fast_path.cache_key import CacheKey, pass_settings
from relayfuzz.worker.relay.fast_path.kernels import KernelStub

built: dict[CacheKey, KernelStub] = {}
"""It lasts as long as the process, which is retired when it has grown."""


def takes(function: Any) -> bool:
    """Whether it is a lowered kernel with no strides, which StackVM could not check."""
    if not isinstance(function, tvm.tir.PrimFunc) or "calling_conv" in function.attrs:
        return False
    return not any(len(buffer.strides) for buffer in function.buffer_map.values())


def build(functions: dict[str, Any], target: Any) -> dict[str, KernelStub]:
    """Lowered functions, by name. It takes the steps of TVM's `TIRToRuntime` for a CPU."""
    settings, host = pass_settings(), target.host or target
    setting = f"{target} {host} {settings}"
    # In LLVM's own order, so that of two kernels that it cannot take, it meets the same one first.
    keys = {name: CacheKey(functions[name], setting) for name in sorted(functions)}
    found = {name: built.get(key) for name, key in keys.items()}
    if missing := {keys[name]: name for name in keys if found[name] is None}:
        mod = tvm.IRModule(
            {name: functions[name].with_attr("global_symbol", name) for name in missing.values()}
        )
        with tvm.transform.PassContext(**settings):
            mod = driver.mixed_mod_passes(mod, tvm.target.Target(target, host))(mod)
            mod = driver.host_mod_passes(mod, host)(mod)
            make_stubs = kernels.make_stubs([mod[name] for name in missing.values()], host)
        built.update(zip(missing, make_stubs))
    return {name: found[name] or built[key] for name, key in keys.items()}
