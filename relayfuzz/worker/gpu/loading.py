"""Makes a GPU target work in this process."""

from __future__ import annotations

import ctypes
import functools
import os
from typing import Any

from . import cuda, nvrtc, oclgrind, plugin, sidecar, simulator
from .errors import Unavailable


def build(target: str) -> None:
    """Build all that this TVM needs for `target`, unless it is cached. Raise `Unavailable`."""
    if sidecar.is_current_tvm():
        sidecar.library(target)
    elif plugin.build(target) is None:
        return
    if target == "cuda":
        simulator.build()


@functools.cache  # TVM aborts if a plug-in registers its functions twice.
def enable(target: str) -> None:
    """Make `target` work as in a TVM built with it. With a GPU, do not fork afterwards."""
    if sidecar.is_current_tvm():
        sidecar.enable(target)
    elif not plugin.built_in(target):
        _load(target)
        {"cuda": _register_cuda, "opencl": _register_opencl}[target]()
    if target == "opencl":
        os.environ.update(oclgrind.environment(os.environ))


def _load(target: str) -> None:
    """Load the target's plug-in. Raise `Unavailable` if it is not built or does not load."""
    library = plugin.location(target)
    if target == "cuda":
        nvrtc.toolkit()  # Without the wheels, `setup` is not the first thing to do.
    if not library.exists():
        raise Unavailable(f"The {target} plug-in is not built", f"relayfuzz setup {target}")
    try:
        cuda.load_runtime(library) if target == "cuda" else ctypes.CDLL(str(library))
    except OSError as error:
        raise Unavailable(
            f"The {target} plug-in does not load ({error})",
            f"rm '{library}' && relayfuzz setup {target}",
        ) from error


def _register_cuda() -> None:
    import tvm

    def build(mod: Any, target: Any) -> Any:
        source = tvm.get_global_func("relayfuzz.cuda_source")(mod.functions)
        if edit := tvm.get_global_func("tvm_callback_cuda_postproc", allow_missing=True):
            source = str(edit(source, target))
        image = cuda.image_of(source, lambda text: nvrtc.compile_cubin(text, target.arch))
        return tvm.get_global_func("relayfuzz.cuda_module")(mod, source, bytearray(image))

    tvm.register_func("target.build.cuda", build, override=True)


def _register_opencl() -> None:
    import tvm

    generate = tvm.get_global_func("target.build.opencl")

    def build(mod: Any, target: Any) -> Any:
        source = generate(mod, target).get_source()
        return tvm.get_global_func("relayfuzz.opencl_module")(mod, source)

    tvm.register_func("target.build.opencl", build, override=True)
