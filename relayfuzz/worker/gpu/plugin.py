"""Builds the plug-ins that add cuda and opencl to the TVM wheel, from the wheel's own sources."""

from __future__ import annotations

import ctypes.util
import hashlib
import platform
import shutil
import subprocess
import sys
import tempfile
from importlib import metadata
from pathlib import Path

from ..cache import cache_folder
from . import nvrtc
from .errors import Unavailable

# native/libtvm.h declares classes by hand, so any other libtvm could corrupt memory in silence.
WHEEL = "xtc-tvm-python-bindings"
WHEEL_VERSION = "0.19.0.12"

NATIVE = Path(__file__).parent / "native"
RUNTIME_SOURCES = {
    "cuda": ["cuda_device_api.cc", "cuda_module.cc"],
    "opencl": ["opencl_device_api.cc", "opencl_module.cc", "texture_pool.cc"],
}
INCLUDES = [
    "include",
    "src",
    "3rdparty/dlpack/include",
    "3rdparty/dmlc-core/include",
    "3rdparty/OpenCL-Headers",
]
FLAGS = [
    *("-std=c++17", "-shared", "-fPIC", "-w", "-Wl,-z,defs"),
    "-DDMLC_USE_LOGGING_LIBRARY=<tvm/runtime/logging.h>",
    "-DTVM_INDEX_DEFAULT_I64=1",
    "-DUSE_FALLBACK_STL_MAP=0",
    # libtvm has stubs of these two names, which would win over the real ones.
    "-DCUDAModuleCreate=PluginCUDAModuleCreate",
    "-DOpenCLModuleCreate=PluginOpenCLModuleCreate",
]


def built_in(target: str) -> bool:
    """Return whether this TVM was built with `target`, and so needs no plug-in."""
    import tvm

    if target not in RUNTIME_SOURCES:
        raise Unavailable(f"{target!r} is not a GPU target: choose cuda or opencl")
    setting = tvm.support.libinfo().get(f"USE_{target.upper()}", "OFF")
    return setting.upper() not in ("OFF", "0", "FALSE", "NO", "N", "NOT-FOUND", "")


def location(target: str) -> Path:
    """Return the path of the built plug-in. Its name changes with all that goes into it."""
    _wheel(target)
    digest = hashlib.sha256(repr((FLAGS, nvrtc.WHEELS, platform.libc_ver())).encode())
    for file in sorted([*NATIVE.rglob("*.h"), *NATIVE.glob(f"{target}_*.cc")]):
        digest.update(file.read_bytes())
    name = f"{target}-{WHEEL_VERSION}-{platform.machine()}-{digest.hexdigest()[:12]}.so"
    return cache_folder() / name


def build(target: str) -> Path | None:
    """Build the plug-in unless it is cached, and return its path, or None if TVM needs none."""
    if built_in(target):
        return None
    library = location(target)
    dependencies = _cuda_flags() if target == "cuda" else _opencl_flags()
    if library.exists():
        return library
    if not shutil.which("g++"):
        raise Unavailable(f"Building the {target} plug-in needs g++", "sudo apt-get install g++")
    try:
        library.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=library.parent) as scratch:
            _compile(target, dependencies, Path(scratch)).replace(library)
    except OSError as error:
        raise Unavailable(
            f"Cannot write the {target} plug-in to {library.parent} ({error.strerror})",
            "export XDG_CACHE_HOME=<a folder you can write to>",
        ) from error
    return library


def _wheel(target: str) -> Path:
    """Return the imported TVM's folder. Raise `Unavailable` if the plug-ins do not fit that TVM."""
    import tvm

    folder = Path(tvm.__file__).resolve().parent
    loaded = Path(tvm._ffi.base._LIB._name).resolve()
    is_wheel = any(
        wheel.version == WHEEL_VERSION
        and Path(str(wheel.locate_file("tvm/libtvm.so"))).resolve() == loaded
        for wheel in metadata.distributions(name=WHEEL)
    )
    if sys.platform != "linux" or not is_wheel:
        raise Unavailable(
            f"The TVM in {loaded.parent} was built without {target}, and the plug-in fits only "
            f"{WHEEL} {WHEEL_VERSION} on Linux. Build TVM with USE_{target.upper()}=ON"
        )
    return folder


def _cuda_flags() -> list[str]:
    toolkit = nvrtc.toolkit()
    return [
        *(f"-I{toolkit / 'include'}", f"-L{toolkit / 'lib'}"),
        *("-l:libcudart.so.13", "-ldl", "-pthread"),
        "-Wl,--wrap=cudaMalloc,--wrap=cudaFree",
    ]


def _opencl_flags() -> list[str]:
    if not ctypes.util.find_library("OpenCL"):
        raise Unavailable(
            "The opencl plug-in needs the OpenCL loader, libOpenCL.so.1",
            "sudo apt-get install ocl-icd-libopencl1 oclgrind",
        )
    return ["-l:libOpenCL.so.1"]


def _compile(target: str, dependencies: list[str], scratch: Path) -> Path:
    wheel = _wheel(target)
    sources = [wheel / "src/runtime" / target / name for name in RUNTIME_SOURCES[target]]
    sources += sorted(NATIVE.glob(f"{target}_*.cc"))
    # One translation unit, as parsing TVM's headers is most of the work.
    unit, library = scratch / "plugin.cc", scratch / "plugin.so"
    unit.write_text("".join(f'#include "{source}"\n' for source in sources))
    includes = [f"-I{folder}" for folder in [NATIVE, *(wheel / name for name in INCLUDES)]]
    link = [f"-L{wheel}", "-ltvm", *dependencies]
    command = ["g++", *FLAGS, *includes, str(unit), "-o", str(library), *link]
    result = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if result.returncode:
        log = result.stderr[-2000:].strip()
        raise Unavailable(f"g++ could not build the {target} plug-in:\n{log}")
    return library
