"""Makes a GPU target work in this process, without starting its driver."""

from __future__ import annotations

import ctypes
import functools
import os
from typing import Any

from . import nvrtc, oclgrind, plugin
from .errors import Unavailable


@functools.cache  # TVM aborts if a plug-in registers its functions twice.
def enable(target: str) -> None:
    """Make `target` work as in a TVM built with it. It is still safe to fork afterwards."""
    if not plugin.built_in(target):
        _load(target)
        {"cuda": _register_cuda, "opencl": _register_opencl}[target]()
    if target == "opencl":
        os.environ.update(oclgrind.environment(os.environ))


def _load(target: str) -> None:
    """Load the target's plug-in. Raise `Unavailable` if it is not built or does not load."""
    library = plugin.location(target)
    if target == "cuda":
        nvrtc.architectures()  # Loads NVRTC once, for every fork to share.
    if not library.exists():
        raise Unavailable(f"The {target} plug-in is not built", f"relayfuzz setup {target}")
    try:
        ctypes.CDLL(str(library))
    except OSError as error:
        raise Unavailable(
            f"The {target} plug-in does not load ({error})",
            f"rm '{library}' && relayfuzz setup {target}",
        ) from error


def _register_cuda() -> None:
    import tvm

    def build(mod: Any, target: Any) -> Any:
        source = tvm.get_global_func("relayfuzz.cuda_source")(mod.functions)
        cubin = nvrtc.compile_cubin(source, target.arch)
        return tvm.get_global_func("relayfuzz.cuda_module")(mod, source, bytearray(cubin))

    tvm.register_func("target.build.cuda", build, override=True)


def _register_opencl() -> None:
    import tvm

    generate = tvm.get_global_func("target.build.opencl")

    def build(mod: Any, target: Any) -> Any:
        source = generate(mod, target).get_source()
        return tvm.get_global_func("relayfuzz.opencl_module")(mod, source)

    tvm.register_func("target.build.opencl", build, override=True)
