"""Tells a fault of this machine from one of TVM's, so that no full disk is filed as a bug."""

import errno
import os
import re
import resource
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import psutil

from relayfuzz.errors import CannotRun
from relayfuzz.worker.gpu import cuda_errors
from relayfuzz.worker.protocol import Job, Outcome, last_line

SHORTAGES = (
    *(errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS, errno.EIO, errno.EACCES),
    *(errno.EMFILE, errno.ENFILE, errno.EAGAIN),
)
"""System errors that no test program can cause. Libraries quote the system's own text for them."""

FAILED_ALLOCATION = r"std::bad_alloc|out of memory|Cannot allocate memory|^MemoryError"
LAST_WORDS = 3
"""How many lines at the end of a log may say why the job failed."""
SPARE_DISK = 2**20
SPARE_MEMORY = 2**30

COMPILERS = ("g++", "gcc", "clang++", "clang", "c++", "cc")
"""The C++ compilers that TVM looks for, in its order, when neither CXX nor CC is set."""
LOAD = "import ctypes, sys; ctypes.CDLL(sys.argv[1])"


def require_sound_machine(job: Job, outcome: Outcome) -> None:
    """Raise `CannotRun` or `OSError` if the machine, and not TVM, may have made the job fail."""
    # A warning that was printed earlier in the job explains nothing.
    said = "\n".join([outcome.error, *outcome.log.splitlines()[-LAST_WORDS:]])
    for code in SHORTAGES:
        if os.strerror(code) in said:
            raise OSError(code, f"TVM was stopped by the system: {os.strerror(code)}")
    if missing := re.match(r"ModuleNotFoundError: No module named '(?!tvm\b)(\w+)", outcome.error):
        raise CannotRun(f"TVM needs the Python package {missing[1]}; install it beside TVM")
    if (error := cuda_errors.error_in(outcome.last_words)) in cuda_errors.OF_MACHINE:
        hint = ". If it is in exclusive-process mode, give --jobs 1" * ("UNAVAILABLE" in error)
        raise CannotRun(f"the GPU failed: {cuda_errors.OF_MACHINE[error]}{hint}")
    require_spare_disk()
    if re.search(FAILED_ALLOCATION, said):
        require_spare_memory()
    if job.needs_linker and outcome.stage != "script":
        require_linker()


def require_spare_disk() -> None:
    """Raise `OSError` if a test write fails. On a full disk the worker cannot even log why."""
    try:
        with tempfile.TemporaryFile() as file:
            file.write(bytes(SPARE_DISK))
    except OSError as error:
        raise OSError(error.errno, error.strerror, tempfile.gettempdir()) from None


def require_spare_memory() -> None:
    """Raise `CannotRun` if a ulimit caps memory, or the machine has little of it left."""
    for limit, option in [(resource.RLIMIT_AS, "-v"), (resource.RLIMIT_DATA, "-d")]:
        if resource.getrlimit(limit)[0] != resource.RLIM_INFINITY:
            raise CannotRun(f"TVM ran out of memory under `ulimit {option}`; lift that limit")
    if psutil.virtual_memory().available < SPARE_MEMORY:
        raise CannotRun("this machine's memory ran out; free some, or give fewer --jobs")


def require_linker() -> None:
    """Raise `CannotRun` unless an empty library builds and loads, as an exported one must."""
    found = next(filter(None, map(shutil.which, COMPILERS)), COMPILERS[0])
    compiler = os.environ.get("CXX") or os.environ.get("CC") or found
    with tempfile.TemporaryDirectory() as folder:
        source, library = Path(folder, "empty.cc"), Path(folder, "empty.so")
        source.write_text("#include <stdint.h>\n")
        steps = [
            [compiler, "-shared", "-fPIC", "-o", str(library), str(source)],
            [sys.executable, "-c", LOAD, str(library)],
        ]
        command = " && ".join(map(shlex.join, steps))
        ended = subprocess.run(command, shell=True, capture_output=True, text=True)
    if ended.returncode:
        cause = last_line(ended.stderr) or f"exit status {ended.returncode}"
        raise CannotRun(
            f"an exported library needs a C++ compiler, and a TMPDIR that libraries load from. "
            f"A test with {compiler} failed: {cause}"
        )
