"""Compiles CUDA source to a cubin with NVIDIA's wheels, which need no toolkit and no driver."""

from __future__ import annotations

import ctypes
import functools
import shlex
import sys
from importlib import metadata
from pathlib import Path

from .errors import Unavailable

WHEELS = {
    "nvidia-cuda-cccl": "13.0.85",
    "nvidia-cuda-crt": "13.0.88",
    "nvidia-cuda-nvrtc": "13.0.88",
    "nvidia-cuda-runtime": "13.0.96",
}


@functools.cache
def toolkit() -> Path:
    """Return the folder with the wheels' `include` and `lib`. Raise `Unavailable` without them."""
    missing = [name for name in WHEELS if not _version(name).startswith("13.0.")]
    if missing:
        pins = [f"{name}=={WHEELS[name]}" for name in missing]
        raise Unavailable(
            f"The cuda target needs the wheels of relayfuzz[cuda], and lacks {', '.join(missing)}",
            shlex.join([sys.executable, "-m", "pip", "install", *pins]),
        )
    return Path(str(metadata.distribution("nvidia-cuda-nvrtc").locate_file("nvidia/cu13")))


def load_runtime() -> Path:
    """Load CUDA's runtime, so that a library which needs it finds it, and return its path."""
    ctypes.CDLL(str(path := toolkit() / "lib/libcudart.so.13"))
    return path


def architectures() -> list[str]:
    """Return the architectures that NVRTC can compile for, oldest first: sm_75, sm_80, ..."""
    count = ctypes.c_int()
    _call("nvrtcGetNumSupportedArchs", ctypes.byref(count))
    numbers = (ctypes.c_int * count.value)()
    _call("nvrtcGetSupportedArchs", numbers)
    return [f"sm_{number}" for number in sorted(numbers)]


def compile_cubin(source: str, arch: str, *more_flags: str) -> bytes:
    """Compile CUDA source for one architecture, and return the cubin.

    Raise RuntimeError with the compiler's log, as TVM does when nvcc rejects a kernel.
    """
    include = toolkit() / "include"
    flags = [f"-arch={arch}", f"-I{include}", f"-I{include / 'cccl'}", "-w", *more_flags]
    options = (ctypes.c_char_p * len(flags))(*(flag.encode() for flag in flags))
    program = ctypes.c_void_p()
    _call("nvrtcCreateProgram", ctypes.byref(program), source.encode(), b"tvm.cu", 0, None, None)
    try:
        if _library().nvrtcCompileProgram(program, len(flags), options):
            log = _read(program, "ProgramLog").rstrip(b"\0").decode(errors="replace")
            raise RuntimeError(f"Compilation error:\n{log}")
        return _read(program, "CUBIN")
    finally:
        _call("nvrtcDestroyProgram", ctypes.byref(program))


def _version(wheel: str) -> str:
    try:
        return metadata.version(wheel)
    except metadata.PackageNotFoundError:
        return ""


@functools.cache
def _library() -> ctypes.CDLL:
    # NVRTC opens its builtins by bare name, which only works once they are loaded.
    ctypes.CDLL(str(toolkit() / "lib/libnvrtc-builtins.so.13.0"))
    return ctypes.CDLL(str(toolkit() / "lib/libnvrtc.so.13"))


def _call(function: str, *arguments: object) -> None:
    if status := getattr(_library(), function)(*arguments):
        raise RuntimeError(f"{function} failed with status {status}")


def _read(program: ctypes.c_void_p, part: str) -> bytes:
    size = ctypes.c_size_t()
    _call(f"nvrtcGet{part}Size", program, ctypes.byref(size))
    buffer = ctypes.create_string_buffer(size.value)
    _call(f"nvrtcGet{part}", program, buffer)
    return buffer.raw
