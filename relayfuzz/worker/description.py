"""Describes the imported TVM: its version, build options and checksums."""

from __future__ import annotations

import hashlib
import os
import platform
import re
import sys
import zlib
from base64 import urlsafe_b64encode
from collections.abc import Iterable, Sequence
from importlib import metadata
from pathlib import Path

import numpy as np
import tvm

from relayfuzz.worker.protocol import Build
from relayfuzz.worker.steps import TVM_FOLDER

OPTIONS = (
    "LLVM_VERSION", "CUDA_VERSION", "USE_CUDA", "USE_CUBLAS", "USE_CUDNN", "USE_THRUST",
    "USE_OPENCL", "USE_OPENMP", "USE_BLAS", "USE_MKL", "USE_DNNL", "USE_RELAY_DEBUG",
)  # fmt: skip
"""The build options that bear on what a program computes."""


def described(libraries: Sequence[str], known: dict[str, str]) -> Build:
    """Return a description of this TVM, given the paths of its shared libraries.

    The compiler's library must come first. `known` supplies entries that `libinfo` lacks.
    """
    compiler, *others = map(Path, libraries)
    sources, package = python_files(), find_distribution()
    info = known | {str(key): str(value) for key, value in tvm.support.libinfo().items()}
    host_cpu = tvm.get_global_func("target.llvm_get_system_cpu", allow_missing=True)
    versions = {"Python": platform.python_version(), "NumPy": np.__version__}
    for module, name in {"torch": "PyTorch", "onnx": "ONNX"}.items():
        if module in sys.modules:
            versions[name] = str(sys.modules[module].__version__)
    return Build(
        id=f"{checksum([compiler])}-{checksum([*others, *sources])}",
        version=tvm.__version__,
        commit=info.get("GIT_COMMIT_HASH", "").replace("NOT-FOUND", ""),
        package=f"{package.metadata['Name']} {package.version}" if package else "",
        # A value may be a path on the builder's machine, which has no place in a report.
        options={
            key: "ON" if "/" in value else value
            for key, value in info.items()
            if key in OPTIONS and value != "NOT-FOUND"
        },
        cpu=str(host_cpu()) if host_cpu else "generic",
        platform=f"{platform.system()} {platform.machine()}",
        libraries=versions,
        is_as_installed=package is not None and is_as_installed(sources, package),
    )


def python_files() -> list[Path]:
    """Return TVM's own Python and Relay source files, in a fixed order."""
    return sorted(
        Path(folder, name)
        for folder, _, names in os.walk(TVM_FOLDER, followlinks=True)
        for name in names
        if name.endswith((".py", ".rly")) and Path(folder, name).is_file()
    )


def checksum(files: Iterable[Path]) -> str:
    total = 0
    for file in files:
        total = zlib.crc32(file.read_bytes(), total)
    return f"{total:08x}"


def find_distribution() -> metadata.Distribution | None:
    """Return the distribution that installed this TVM, if one did."""
    for distribution in metadata.distributions(path=[str(TVM_FOLDER.parent)]):
        if "tvm/__init__.py," in (distribution.read_text("RECORD") or ""):
            return distribution
    return None


def is_as_installed(files: Iterable[Path], distribution: metadata.Distribution) -> bool:
    """Return whether each file has a hash that the distribution recorded when it was installed."""
    recorded = set(re.findall(r",sha256=([\w-]+),", distribution.read_text("RECORD") or ""))
    digests = (hashlib.sha256(file.read_bytes()).digest() for file in files)
    return all(urlsafe_b64encode(digest).decode().rstrip("=") in recorded for digest in digests)
