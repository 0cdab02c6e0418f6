"""CUDA on current TVM, which keeps its CUDA runtime in a library beside the others."""

from __future__ import annotations

import re
from pathlib import Path

from . import cuda, devices, nvrtc
from .errors import Unavailable

FLAGS = ("-default-device", "--device-int128", "-DINFINITY=__int_as_float(0x7f800000)")
"""What TVM's own call of NVRTC gives a kernel, but for --use_fast_math, which gives up accuracy."""
INTEGERS = {8: "char", 16: "short", 32: "int", 64: "long long"}
TYPEDEFS = "".join(
    f"typedef signed {name} int{bits}_t; typedef unsigned {name} uint{bits}_t;\n"
    for bits, name in INTEGERS.items()
)
STANDARD_HEADERS = r"(?ms)^#ifdef __CUDACC_RTC__$.*?^#endif$"
"""The part of a module that includes libcu++, which takes ten times as long as the kernels.

Unless they name something in `std`, they need only its integer types.
"""


def is_current_tvm() -> bool:
    import tvm

    return hasattr(getattr(tvm, "base", None), "_LOADED_LIBS")


def library(target: str) -> Path:
    """Return the path of this TVM's runtime for the target. Raise `Unavailable` if it has none."""
    import tvm

    if target != "cuda":
        raise Unavailable("relayfuzz runs current TVM on llvm and cuda only")
    path = Path(tvm.base._LOADED_LIBS["tvm_runtime"]._name).with_name("libtvm_runtime_cuda.so")
    if not path.exists():
        raise Unavailable(f"The TVM in {path.parent} was built without cuda")
    return path.resolve()


def enable(target: str) -> None:
    """Load the CUDA runtime unless TVM has, and have NVRTC's wheel compile its kernels."""
    import tvm

    path = library(target)
    nvrtc.toolkit()
    if "tvm_runtime_cuda" not in tvm.base._LOADED_LIBS:
        try:
            cuda.load_runtime(path)
        except OSError as error:
            raise Unavailable(f"TVM's CUDA runtime does not load ({error})") from error
    elif not devices.has_gpu():
        raise Unavailable("TVM has loaded NVIDIA's driver, which finds no GPU")

    def compile_module(source: str, *_: object) -> bytearray:
        return bytearray(cuda.image_of(str(source), compile_cubin))

    tvm.register_global_func("tvm_callback_cuda_compile", compile_module, override=True)


def compile_cubin(source: str) -> bytes:
    """Return the cubin for the device. Raise RuntimeError if NVRTC rejects the source."""
    import tvm

    arch = "sm_" + tvm.cuda().compute_version.replace(".", "")
    bare = re.sub(STANDARD_HEADERS, "", source)
    return nvrtc.compile_cubin(TYPEDEFS + (source if "std::" in bare else bare), arch, *FLAGS)
