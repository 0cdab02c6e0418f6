"""Loads the stand-in for CUDA's driver, and hands it the kernels that TVM asks for."""

from __future__ import annotations

import ctypes
import os
from pathlib import Path

from ..errors import Unavailable
from ..faults import SIMULATOR
from . import compiling
from .translation import Kernel, NotSimulated, kernels_in

addresses: dict[Kernel, int] = {}
"""Each kernel that this process has compiled, so that it is compiled once for all executors."""


def load(runtime: Path) -> ctypes.CDLL:
    """Load a library that calls CUDA, bound to the simulator, and return the stand-in driver.

    The stand-in depends on that library and binds deeply, so it comes first in the library's search
    for symbols, even where PyTorch has already loaded NVIDIA's runtime for the whole process.
    """
    try:
        driver = ctypes.CDLL(str(compiling.linked_driver(runtime)), os.RTLD_DEEPBIND)
    except (OSError, NotSimulated) as error:
        fix = f"rm -r '{compiling.location()}' && relayfuzz setup cuda"
        raise Unavailable(f"The CUDA simulator does not load ({error})", fix) from error
    ctypes.c_void_p.in_dll(driver, "find_kernel").value = ctypes.cast(FIND, ctypes.c_void_p).value
    return driver


def find_kernel(source: bytes, name: bytes) -> int | None:
    """Return the address of a module's kernel, or log why it is not simulated and return None."""
    try:
        kernels = kernels_in(source.decode())
        if new := [kernel for kernel in dict.fromkeys(kernels.values()) if kernel not in addresses]:
            addresses.update(zip(new, compiling.loaded(new)))
        return addresses[kernels[name.decode()]]
    except Exception as error:  # Whatever it is, it must not reach TVM as an error of CUDA's.
        reason = str(error) if isinstance(error, NotSimulated) else repr(error)
        os.write(2, f"\n{SIMULATOR}not simulated: {reason}\n".encode())
        return None


FIND = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_char_p, ctypes.c_char_p)(find_kernel)
