"""Builds the simulator, and each module's kernels, with g++."""

from __future__ import annotations

import ctypes
import functools
import hashlib
import platform
import re
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from ...cache import cache_folder
from .. import nvrtc
from ..errors import Unavailable
from .translation import Kernel, NotSimulated, translated

NATIVE = Path(__file__).parent / "native"
FLAGS = ("-std=c++17", "-fPIC", "-w", "-pipe")
KERNEL_FLAGS = (
    *("-O0", "-fwrapv", "-fsigned-char", "-fno-strict-aliasing", "-fstack-clash-protection"),
    *("-fno-exceptions", "-fno-asynchronous-unwind-tables", "-fpermissive", "-Wno-narrowing"),
    # Each check is a call, which native/memory.cc answers.
    "-fsanitize=kernel-address,bounds,integer-divide-by-zero,shift-exponent,float-cast-overflow",
    *("--param=asan-instrumentation-with-call-threshold=0", "--param=asan-stack=0"),
    *("--param=asan-globals=0", "-fno-sanitize-address-use-after-scope"),
)
SECONDS_A_MODULE = 60


@functools.cache
def location() -> Path:
    """Return the folder of the built simulator. Its name changes with all that goes into it."""
    digest = hashlib.sha256(repr((FLAGS, KERNEL_FLAGS, nvrtc.WHEELS, platform.libc_ver())).encode())
    for file in sorted(NATIVE.iterdir()):
        digest.update(file.read_bytes())
    return cache_folder() / f"cuda-simulator-{platform.machine()}-{digest.hexdigest()[:12]}"


def is_built() -> bool:
    return location().is_dir()


def build() -> None:
    """Build the simulator unless it is cached. Raise `Unavailable` if that fails."""
    if is_built():
        return
    try:
        cache_folder().mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".draft-", dir=cache_folder()) as scratch:
            draft = Path(shutil.copytree(NATIVE, Path(scratch, "simulator")))
            device = draft / "memory.cc", draft / "threads.cc"
            gxx("-O2", "-shared", *device, "-Wl,--no-as-needed", "-lm", "-o", draft / "device.so")
            gxx("-O2", "-c", draft / "driver.cc", "-o", draft / "driver.o")
            gxx(*KERNEL_FLAGS, "-xc++-header", draft / "prelude.h")
            with suppress(OSError):  # Another process was quicker.
                draft.rename(location())
    except (OSError, NotSimulated) as error:
        raise Unavailable(f"g++ could not build the CUDA simulator: {error}") from error


def linked_driver(runtime: Path) -> Path:
    """Return a stand-in for CUDA's driver that depends on `runtime`, and link it if need be."""
    name = hashlib.sha256(bytes(runtime)).hexdigest()[:12]
    if not (driver := location() / f"driver-{name}.so").exists():
        with tempfile.TemporaryDirectory(dir=location()) as scratch:
            draft = Path(scratch, "driver.so")
            parts = location() / "driver.o", location() / "device.so", runtime
            links = "-Wl,-soname,libcuda.so.1,--no-as-needed", f"-Wl,-rpath,{runtime.parent}"
            gxx("-shared", *links, *parts, "-o", draft)
            draft.replace(driver)
    return driver


def loaded(kernels: Sequence[Kernel]) -> list[int]:
    """Compile kernels of one module, and return their addresses. Raise `NotSimulated`."""
    with tempfile.TemporaryDirectory() as scratch:
        path, prelude = Path(scratch, "kernels.so"), location() / "prelude.h"
        # The device brings in the C library, which would take longer to link than all the rest.
        link = "-shared", "-nostdlib", "-Wl,--no-as-needed", location() / "device.so", "-o", path
        gxx(*KERNEL_FLAGS, "-include", prelude, *link, "-xc++", "-", source=translated(kernels))
        try:
            library = ctypes.CDLL(str(path))
        except OSError as error:
            raise NotSimulated(str(error).removeprefix(f"{path}: ")) from None
    records = (ctypes.c_char.in_dll(library, f"kernel_{i}") for i in range(len(kernels)))
    return list(map(ctypes.addressof, records))


def gxx(*arguments: object, source: str = "") -> None:
    """Run g++. Raise `NotSimulated`, with its first error, if it fails."""
    command = ["g++", *FLAGS, f"-I{nvrtc.toolkit() / 'include'}", *map(str, arguments)]
    try:
        ended = subprocess.run(
            command,
            input=source,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=SECONDS_A_MODULE if source else None,
        )
    except subprocess.TimeoutExpired:
        raise NotSimulated("g++ takes too long") from None
    except OSError as error:
        raise NotSimulated(f"g++ does not start: {error.strerror}") from None
    if ended.returncode:
        first = re.search(r"(?i)error: (.*)", ended.stderr)
        raise NotSimulated(f"g++ failed: {first[1] if first else ended.stderr.strip()[-200:]}")
