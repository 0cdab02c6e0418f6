"""Gives either TVM a CUDA runtime and a compiler, on a GPU or else on the simulator."""

from __future__ import annotations

import ctypes
from pathlib import Path
from typing import Callable

from . import devices, nvrtc, simulator
from .errors import Unavailable
from .simulator.translation import Kernel, kernels_in

accepted: set[Kernel] = set()
"""The kernels that NVRTC has compiled in this process, for the simulator."""


def load_runtime(library: Path) -> None:
    """Load TVM's CUDA runtime from this library. Raise `Unavailable` or `OSError`."""
    nvrtc.architectures()  # Loads NVRTC.
    nvrtc.load_runtime()
    if devices.has_gpu():
        ctypes.CDLL(str(library))
    elif simulator.is_built():
        simulator.load(library)
    else:
        raise Unavailable("There is no GPU, and the simulator is not built", "relayfuzz setup cuda")


def image_of(source: str, compile_cubin: Callable[[str], bytes]) -> bytes:
    """Return what the device loads for this source: a cubin, or for the simulator the source.

    NVIDIA's compiler has its say either way.
    """
    if devices.has_gpu():
        return compile_cubin(source)
    kernels = kernels_in(source).values()
    if not kernels or not accepted.issuperset(kernels):
        compile_cubin(source)
        accepted.update(kernels)
    return source.encode()
